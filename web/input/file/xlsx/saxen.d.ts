// The part of saxen that is used here. It ships no types.

declare module 'saxen' {
  type Decode = (text: string) => string;

  interface Events {
    openTag(name: string, attributes: () => Record<string, string>, decode: Decode): void;
    closeTag(name: string): void;
    text(text: string, decode: Decode): void;
    cdata(text: string): void;
  }

  /** It throws for malformed XML. */
  export class Parser {
    on<Name extends keyof Events>(name: Name, listener: Events[Name]): void;
    write(xml: string): void;
    end(): void;
  }

  export const decode: Decode;
}

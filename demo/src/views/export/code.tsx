import type { JSX } from 'preact';
import { scriptName } from '../../export/script.js';
import { wholeCsv } from '../../export/table-files.js';
import { dataset, type Dataset } from '../../state/dataset.js';
import { Button } from '../../ui/controls.js';
import { DialogButton } from '../../ui/dialog.js';
import { download } from '../../ui/download.js';
import { Listing } from '../../ui/listing.js';
import { useSaving } from '../../ui/use-saving.js';

/** A script, and the table that it reads where that is no file of the user's. */
export function Code({ of }: { of: () => string }): JSX.Element {
  const { name, content } = (dataset.value as Dataset).source;
  const [save, status] = useSaving();
  const text = of();
  return (
    <>
      <Listing name="code" text={text}>
        <Button icon="download" onClick={() => download(scriptName, [text])}>
          Save {scriptName}
        </Button>
        {typeof content !== 'object' && (
          <Button icon="download" onClick={() => save(name, content ? () => [content] : wholeCsv)}>
            Save {name}
          </Button>
        )}
      </Listing>
      {status}
    </>
  );
}

export function CodeButton({ code }: { code: () => string }): JSX.Element {
  return (
    <DialogButton look="quiet" icon="code" text="Code" title="This view in code">
      {() => <Code of={code} />}
    </DialogButton>
  );
}

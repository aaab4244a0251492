const project = (displayName, folders, more) => ({
  displayName,
  roots: folders.map((folder) => `<rootDir>/tests/${folder}`),
  testMatch: ['**/*.test.js'],
  transform: {},
  ...more,
});

const onEngine = (build) =>
  project(build, ['api', 'property'], {
    globals: { ENGINE_BUILD: build },
    setupFilesAfterEnv: ['<rootDir>/tests/support/engine-setup.js'],
  });

export default {
  testTimeout: 120_000,
  projects: [
    onEngine('threaded'),
    onEngine('serial'),
    project('browser', ['browser']),
    project('package', ['package']),
  ],
};

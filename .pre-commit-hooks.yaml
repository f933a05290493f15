# A pack is checked as a whole, so no file names are passed: name packs under `args`.
# The hooks always run, as deleting a file can break a pack too.
- id: scarbook-check
  name: scarbook check
  description: Reports every problem in a Scarbook pack.
  entry: scarbook check
  language: python
  pass_filenames: false
  always_run: true

- id: scarbook-test
  name: scarbook test
  description: Runs the examples of a Scarbook pack.
  entry: scarbook test
  language: python
  pass_filenames: false
  always_run: true

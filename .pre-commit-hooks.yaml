- id: memlint
  name: memlint
  description: Refuse a commit that damages the project's memory.
  entry: memlint lint --staged
  language: node
  pass_filenames: false
  always_run: true

- id: memlint-system
  name: memlint
  description: The same, with the memlint that is already on the PATH.
  entry: memlint lint --staged
  language: system
  pass_filenames: false
  always_run: true

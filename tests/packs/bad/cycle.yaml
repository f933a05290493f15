# At 4:26: `rot` → `mould` → `rot`
pack: {id: home, extends: d20}
conditions:
  rot: {duration: 1 day, holds: mould}
  mould: {holds: rot}

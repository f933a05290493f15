# At 5:41: both fit
pack: {id: home, extends: lingering-effects}
conditions:
  rot: {tags: [lingering, physical], cause: {type: acid}}
  rabies: {tags: [lingering, physical], cause: {attack: bite}}

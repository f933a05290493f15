# At 7:25: both fit
pack: {id: home, extends: lingering-effects}
tags:
  acidic: {tags: [lingering, physical]}
conditions:
  rot: {tags: acidic, cause: {type: acid}}
  mould: {tags: acidic, cause: {type: [acid, cold]}}

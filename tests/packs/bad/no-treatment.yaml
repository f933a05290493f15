# At 4:3: no treatment reaches
pack: {id: home, extends: lingering-effects}
conditions:
  rot: {tags: lingering, duration: 1 day}

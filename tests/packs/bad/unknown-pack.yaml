# At 2:27: Did you mean `lingering-effects`?
pack: {id: home, extends: lingering-efects}
conditions:
  rot: {tags: lingering}

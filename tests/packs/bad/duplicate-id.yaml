# At 4:3: `changes:`
pack: {id: home, extends: lingering-effects}
conditions:
  infection: {duration: 1 day}

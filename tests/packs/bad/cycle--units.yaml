# At 4:3: in a circle
pack: {id: home}
units:
  watch: 2 bells
  bell: 4 watchs

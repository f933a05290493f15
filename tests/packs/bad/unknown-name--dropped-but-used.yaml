# At 5:5: still used
pack: {id: home, extends: strain-and-wounds}
changes:
  tables:
    near-misses: null

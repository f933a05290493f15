# At 6:21: Use a d8
pack: {id: home, extends: lingering-effects}
changes:
  slots:
    lingering:
      chart: {size: 8, die: d6}

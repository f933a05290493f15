# At 8:19: No row covers 11
pack: {id: home, extends: lingering-effects}
changes:
  slots:
    lingering:
      chart:
        - {range: up to 10, size: 4}
        - {range: 12+, size: 6}

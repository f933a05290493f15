# At 6:11: No condition matches
pack: {id: home, extends: d20}
tags:
  fungal:
treatments:
  scrub: {treats: fungal}

# At 4:19: `grit` → `nerve` → `grit`
pack: {id: home, extends: d20}
values:
  grit: {formula: nerve + 1}
  nerve: {formula: grit + 1}

# At 5:13: Did you mean `recovery_dc`?
pack:
  id: home
  extends: lingering-effects
  options: {recovry_dc: 12}

# At 5:26: Write a number
pack:
  id: home
  extends: lingering-effects
  options: {recovery_dc: hard}

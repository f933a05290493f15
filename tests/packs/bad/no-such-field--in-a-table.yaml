# At 4:39: reads `event.amount`
pack: {id: home, extends: strain-and-wounds}
rules:
  fumble: {event: attack, do: {table: wound-severity}}

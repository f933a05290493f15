# At 4:3: not event.ongoing
pack: {id: home, extends: d20}
rules:
  thorns:
    event: damage
    do: {damage: 1}

pack: {id: wards-and-weaknesses, extends: d20}

tags:
  aura: {duration: 1 hour, again: separate}

conditions:
  tinder:
    tags: aura
    effects:
      - affects: damage_taken
        multiply: 2
        group: resistance
        when: event.type == 'fire'
  fire-ward:
    tags: aura
    effects:
      - affects: damage_taken
        multiply: 1/2
        group: resistance
        when: event.type == 'fire'
  thick-hide:
    tags: aura
    effects: {affects: damage_taken, add: -5}

examples:
  halve-then-double:
    steps:
      - {add: ana, sheet: {max_hp: 50}}
      - {inflict: tinder, who: ana}
      - {inflict: fire-ward, who: ana}
      - {inflict: fire-ward, who: ana}
      - {inflict: thick-hide, who: ana}
      - {ask: damage_taken, who: ana, amount: 28, type: fire, expect: {value: 22}}
      - {ask: damage_taken, who: ana, amount: 28, type: cold, expect: {value: 23}}
      - {event: damage, who: ana, amount: 28, type: fire, expect: {values: {hp: 28}}}

pack: {id: system-shock, extends: d20}

rules:
  system-shock:
    event: damage
    when: event.amount >= max_hp / 2
    do:
      - if: event.amount >= max_hp
        then: {table: grave-shock}
        else:
          - check: save.con
            dc: 10
            failure:
              - if: roll.margin <= -5
                then: {table: grave-shock}
                else: {table: light-shock}

tables:
  light-shock:
    roll: d2
    rows: [{range: 1-2, text: A light injury.}]
  grave-shock:
    roll: d2
    rows: [{range: 1-2, text: A grave injury.}]

examples:
  four-blows:
    steps:
      - {add: ana, sheet: {max_hp: 40}}
      - {event: damage, who: ana, amount: 19, dice: [], expect: {prompts: []}}
      - {event: damage, who: ana, amount: 20, dice: [8, 1], expect: {prompts: light injury}}
      - {event: damage, who: ana, amount: 20, dice: [5, 1], expect: {prompts: grave injury}}
      - {event: damage, who: ana, amount: 40, dice: [1], expect: {prompts: grave injury}}

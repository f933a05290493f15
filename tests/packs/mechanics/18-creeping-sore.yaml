pack: {id: creeping-sore, extends: d20}

conditions:
  creeping-sore:
    vars:
      lost: {name: hit points wasted away, default: 0}
      dressings: {name: successful dressings, default: 0}
    effects:
      - {affects: max_hp, add: -self.lost}
    triggers:
      - every: 1 day
        do:
          - {change: self.lost, by: 1}
          - {if: max_hp == 0, then: {inflict: dead}}
      - {event: heal, when: event.magic, do: end}

treatments:
  dress:
    treats: creeping-sore
    check: skill.medicine
    dc: 15
    once_every: 1 day
    success:
      - {change: self.dressings, by: 1}
      - {if: self.dressings >= 10, then: end}

examples:
  twelve-days:
    steps:
      - {add: ana, sheet: {max_hp: 20}}
      - {inflict: creeping-sore, who: ana}
      - {event: wait, days: 3, expect: {values: {max_hp: 17, hp: 17}}}
      - &miss {treat: dress, who: ana, dice: [14], expect: {success: false}}
      - {treat: dress, who: ana, expect: {error: has been tried}}
      - &day {event: wait, days: 1}
      - *miss
      - *day
      - &hit {treat: dress, who: ana, dice: [15], expect: {success: true, has: creeping-sore}}
      - {treat: dress, who: ana, expect: {error: has been tried}}
      - *day
      - *hit
      - *day
      - *hit
      - *day
      - *hit
      - *day
      - *hit
      - *day
      - *hit
      - *day
      - *hit
      - *day
      - *hit
      - *day
      - *hit
      - *day
      - {treat: dress, who: ana, dice: [15], expect: {conditions: [], values: {max_hp: 20}}}

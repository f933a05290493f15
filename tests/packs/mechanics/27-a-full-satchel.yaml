pack: {id: a-full-satchel}

values:
  will: 10
  items: 0
  grit: 0
  load: {formula: items}
  grit_used: {formula: 0}

rolls:
  save: {dice: d20, under: true}
  save.will: {part_of: save, bonus: will}

events:
  run: {says: "{who} runs."}
  nap: {needs_who: false}
  full_rest: {needs_who: false}

tags:
  burden:
    again: separate
    vars: {parked: false}
    effects:
      - {affects: load, add: 1, when: not self.parked}
      - {affects: grit_used, add: 1, when: self.parked}

conditions:
  hurt: {tags: burden, until: full_rest}
  sleepy: {tags: burden, until: [nap, full_rest]}
  overloaded:
    while: load > 10
    effects: {affects: save, roll: disadvantage}
    triggers: {event: run, do: {refuse: "{who} carries too much to run."}}

treatments:
  shrug-off:
    treats: burden
    requires: grit_used < grit and not self.parked
    success: {set: self.parked, to: true}

examples:
  eleven-slots:
    steps:
      - {add: pip, sheet: {items: 9, grit: 1}}
      - {inflict: hurt, who: pip}
      - {inflict: sleepy, who: pip, expect: {values: {load: 11}, has: overloaded}}
      - {event: run, who: pip, expect: {error: too much}}
      - {roll: save.will, who: pip, dice: [4, 15], expect: {total: 15, success: false}}
      - {treat: shrug-off, who: pip, condition: hurt, expect: {values: {load: 10}}}
      - {roll: save.will, who: pip, dice: [4], expect: {success: true}}
      - {treat: shrug-off, who: pip, condition: sleepy, expect: {ok: false}}

examples:
  bruenor-falters:
    name: Bruenor falters
    description: A fifth-level dwarf with Constitution 18 and Wisdom 15 has a threshold of 11.
    steps:
      - add: bruenor
        sheet: {level: 5, con: 18, wis: 15, ac: 17, max_hp: 55, strain: 9}
        expect:
          values: {strain_threshold: 11, collapse_threshold: 16}
      - note: An axe misses him by a single point.
        event: attack
        who: bruenor
        total: 16
        expect: {has: strained, values: {strain: 11}}
      - {ask: attack, who: bruenor, expect: {value: -1}}

  ninety-hit-points:
    name: Ninety hit points
    description: The thresholds are 18, 36 and 54, and separate hits never add up.
    steps:
      - add: hilda
        sheet: {max_hp: 90}
        expect:
          values: {minor_threshold: 18, major_threshold: 36, lethal_threshold: 54}
      - note: The first blast falls one point short.
        event: damage
        who: hilda
        amount: 17
        type: fire
        expect: {lacks: burn}
      - note: The second does not.
        event: damage
        who: hilda
        amount: 38
        type: fire
        expect:
          conditions: [{id: burn, stage: 2}]

  back-from-the-brink:
    name: Back from the brink
    description: A Lethal wound takes a long vigil, and then a surgeon.
    steps:
      - {add: hilda, sheet: {max_hp: 90}}
      - {add: mira, sheet: {skill.medicine: 3}}
      - {event: damage, who: hilda, amount: 54, type: piercing, area: torso}
      - note: Mira sits up with her for four hours.
        treat: intensive-care
        who: hilda
        by: mira
        dice: [14, 5, 12, 19]
        expect:
          conditions: [{id: pierced-chest, stage: 2}]
      - note: Then she unrolls her instruments.
        treat: surgery
        who: hilda
        by: mira
        facts: {has_materials: true}
        dice: [12]
        expect: {lacks: pierced-chest}

  the-evening:
    name: An evening with both rule sets
    description: A fight, an hour by the fire, and a bad night for Bruenor.
    with: lingering-effects
    steps:
      - add: bruenor
        sheet: {level: 5, con: 18, wis: 15, ac: 17, max_hp: 55, skill.religion: 1, strain: 9}
      - add: mira
        sheet: {level: 3, con: 10, wis: 12, max_hp: 20, skill.medicine: 3}
      - add: orc
        sheet: {npc: true, ac: 13, max_hp: 15}

      - note: An orc swings at Bruenor, and only just misses.
        event: attack
        who: bruenor
        total: 16
        expect: {values: {strain: 11}}
      - {ask: attack, who: bruenor, expect: {value: -1}}
      - note: A zombie sinks its teeth into Mira.
        event: damage
        who: mira
        amount: 8
        type: piercing
        attack: bite
        source: zombie
        penalties: half-speed
        expect:
          values: {hp: 12}
          conditions: [{id: puncture, stage: 2}]
          slots: {lingering: [turned, null, null, null, null, null]}

      - {event: round}
      - {ask: attack, who: bruenor, expect: {value: -2}}
      - note: This time the orc connects.
        event: damage
        who: bruenor
        amount: 10
        type: slashing
        expect:
          values: {hp: 45}
          conditions: [{id: strained}]
          slots: {lingering: [infection, null, null, null, null, null, null, null, null, null]}
      - note: The zombie clubs Mira with a fist.
        event: damage
        who: mira
        amount: 4
        type: bludgeoning
        penalties: half-speed
        expect:
          values: {hp: 8}
          conditions: [{stage: 2}, {stage: 1}]
          slots: {lingering: [turned, infection, null, null, null, null]}

      - {event: round}
      - {ask: attack, who: bruenor, expect: {value: -3}}
      - note: Bruenor swings wildly, and rolls a natural 1.
        event: attack
        who: orc
        by: bruenor
        total: 5
        natural: 1
      - {show: bruenor, expect: {values: {strain: 13}}}
      - {event: combat_end}
      - {dismiss: orc}
      - {ask: attack, who: bruenor, expect: {value: -1}}

      - note: By the fire, Bruenor prays over the bite.
        treat: bless
        who: mira
        by: bruenor
        condition: turned
        dice: [9]
        expect: {total: 9, success: false}
      - note: He would try again, if the rules let him.
        treat: bless
        who: mira
        by: bruenor
        condition: turned
        expect: {ok: false}
      - note: Meanwhile, Mira cleans her other cut.
        treat: tend
        who: mira
        condition: infection
        meanwhile: true
        dice: [9]
        expect:
          success: true
          slots: {lingering: [turned, null, null, null, null, null]}

      - note: They sleep. Mira is spared, and Bruenor is not.
        event: long_rest
        dice: [1, 2, 2, 3, 1, 4, 2, 2, 3, 1, 9]
        expect:
          log: "hit points: 28 → 27"
      - show: bruenor
        expect:
          values: {hp: 55, strain: 0}
          conditions: []
          slots: {lingering: [null, null, null, null, null, null, null, null, null, null]}
      - show: mira
        expect:
          values: {hp: 20}
          conditions: [{id: puncture, stage: 1}]

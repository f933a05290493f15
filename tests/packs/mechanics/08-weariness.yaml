pack: {id: weariness, extends: d20}

facts:
  fed: {name: you have eaten and drunk}

conditions:
  weariness:
    again: worsen
    cumulative: true
    stages:
      - effects: {affects: check, roll: disadvantage}
      - effects: {affects: speed, multiply: 1/2}
      - effects: {affects: [attack, save], roll: disadvantage}
      - effects: {affects: max_hp, multiply: 1/2}
      - effects: {affects: speed, set: 0}
      - triggers: {event: gained, do: {inflict: dead}}
    triggers: {event: long_rest, when: fed, do: improve}

examples:
  food-matters:
    steps:
      - {add: ana, sheet: {max_hp: 45}}
      - {inflict: weariness, who: ana, stage: 4, expect: {values: {speed: 15, max_hp: 22, hp: 22}}}
      - {event: long_rest, expect: {conditions: [{stage: 4}]}}
      - event: long_rest
        facts: {fed: true}
        expect: {conditions: [{stage: 3}], values: {max_hp: 45}}

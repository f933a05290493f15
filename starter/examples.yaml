# yaml-language-server: $schema=.scarbook/pack.schema.json

# An example plays a short scene. `scarbook test` fails if it does not go as you `expect`.
examples:
  too-close-to-the-bell:
    name: Too close to the bell
    steps:
      - add: mira
        sheet: {con: 10, max_hp: 20}

      - note: The great bell falls, a few feet from Mira.
        event: damage
        who: mira
        amount: 3
        type: thunder

      - note: That night she rolls on her list.
        event: sleep
        who: mira
        dice: [1] # what the dice show, in the order that they are rolled
        expect: {has: ringing-ears}

      - ask: skill.perception
        who: mira
        expect: {mode: disadvantage}

# yaml-language-server: $schema=.scarbook/pack.schema.json

conditions:
  # Each condition starts with its id: small letters and hyphens. Copy this one to make your own.
  ringing-ears:
    name: Ringing Ears
    description: The blast is long over, but one thin note of it has stayed behind.

    # `lingering` lets it be marked on the list. `physical` lets Medicine and spells treat it.
    tags: [lingering, physical]

    # The hits that mark it.
    cause: {type: thunder}

    # What it changes while it is active.
    effects:
      - affects: skill.perception
        roll: disadvantage
      - affects: save.con
        add: -1

    # How it ends. For a fixed time, write `duration: 3 days` in place of these lines.
    recovery:
      event: long_rest
      check: save.con
      dc: 12

# More text than a card, a column or a page can hold.
pack:
  id: wordy
  description: &paragraph >-
    The marsh is wide, and whoever walks in it for long enough comes out with less than they took
    in: boots first, then appetite, then the knack of sleeping through the night. The ferrymen know
    it, and charge double for the way back, and nobody who has been there thinks that unfair. What
    follows is everything that they could be brought to say about it, at the length at which they
    said it, which was considerable, because the crossing is slow and there is nothing else to do.
  extends: d20

conditions:
  saga:
    name: The Very Long and Wandering Affliction of the Far Marsh Ferrymen
    description: *paragraph
    notes: &many [*paragraph, *paragraph, *paragraph, *paragraph, *paragraph, *paragraph, *paragraph, *paragraph, *paragraph, *paragraph, *paragraph, *paragraph]
    stages:
      - {name: First, notes: *many}
      - {name: Last, notes: This is the last word.}
    duration: 1 day
  unbroken:
    description: GlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlugGlug
    duration: 1 day

tags:
  baggage: {}

slots:
  baggage:
    chart: {size: 100}

tables:
  long:
    roll: 1d60
    rows:
      - {range: 1-3, text: *paragraph}
      - {range: 4-6, text: *paragraph}
      - {range: 7-9, text: *paragraph}
      - {range: 10-12, text: *paragraph}
      - {range: 13-15, text: *paragraph}
      - {range: 16-18, text: *paragraph}
      - {range: 19-21, text: *paragraph}
      - {range: 22-24, text: *paragraph}
      - {range: 25-27, text: *paragraph}
      - {range: 28-30, text: *paragraph}
      - {range: 31-33, text: *paragraph}
      - {range: 34-36, text: *paragraph}
      - {range: 37-39, text: *paragraph}
      - {range: 40-42, text: *paragraph}
      - {range: 43-45, text: *paragraph}
      - {range: 46-48, text: *paragraph}
      - {range: 49-51, text: *paragraph}
      - {range: 52-54, text: *paragraph}
      - {range: 55-57, text: *paragraph}
      - {range: 58-60, text: *paragraph}

pages:
  wide:
    text: |
      | a | b | c | d | e | f | g | h | i | j | k | l |
      |---|---|---|---|---|---|---|---|---|---|---|---|
      | one | two | three | four | five | six | seven | eight | nine | ten | eleven | twelve |

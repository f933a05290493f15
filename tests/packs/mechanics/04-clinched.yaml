pack: {id: clinched, extends: srd-conditions}

events:
  separation: {says: "{who} is pulled free."}

conditions:
  fleet:
    duration: 1 hour
    effects: {affects: speed, add: 10}
  clinched:
    effects: {affects: speed, set: 0}
    ends_when: self.by.has('incapacitated')
    until: separation

examples:
  the-holder-drops:
    steps:
      - {add: ana}
      - {add: ogre}
      - {inflict: fleet, who: ana}
      - {inflict: clinched, who: ana, by: ogre, expect: {values: {speed: 0}}}
      - {inflict: paralyzed, who: ogre}
      - {show: ana, expect: {lacks: clinched, values: {speed: 40}}}

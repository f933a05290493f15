# Every piece of text tries to run, to include a file or to break out of its place.
pack:
  id: index
  name: &name "<img src=x onerror=alert(1)> | \" {{ 7*7 }} {: onclick=alert(1) } *a* `b` ]"
  description: &prose |
    <script>alert(1)</script> <b onmouseover="alert(1)">raw</b> {{ 7*7 }} {% include "mkdocs.yml" %}
    [link](javascript:alert(1)) [again](JaVaScRiPt:alert(1)) <javascript:alert(1)>
    ![picture](javascript:alert(1)) [data](data:text/html,<script>alert(1)</script>) **bold**
    {: onclick="alert(1)" }

    --8<-- "mkdocs.yml"

    # A heading {: #evil onclick="alert(1)" }

    </div></td></table></template><div></div>

    ```html
    ```` <script>alert(1)</script> [[con]]
    ~~~
    ```

    | a | b |
    |---|---|
    | [[con|one | two]] | `x \| y` |
  extends: d20
  authors: *name
  license: *name
  version: *name
  credits: *prose
  notice: "<script>alert(1)</script> & \"this\" {{ 7*7 }} *stays* as it is."
  site: {title: *name}

tags:
  aux: {name: *name, description: *prose, ruling: *prose, intended: no-end}
  伤: {intended: no-end}

conditions:
  con:
    name: *name
    aliases: <svg onload=alert(1)>
    description: *prose
    ruling: *prose
    tags: aux
    notes: *name
    stages: [{name: *name, description: *prose, penalties: nul}, {name: "a | b"}]
  index: {tags: 伤}
  fièvre-伤: {name: "yes", tags: 伤, description: "See [[con]]."}

penalties:
  nul: {name: *name, description: *prose, notes: *name}

options:
  dial: {name: *name, description: *prose, default: 1}

values:
  dread: {name: *name, default: 0, max: 6}
  limit: {name: "<i>limit</i>", formula: level * 2}

treatments:
  cure: {name: *name, description: *prose, materials: *prose, treats: {tag: aux}}

tables:
  woe:
    name: *name
    roll: 1d2
    rows:
      - {range: 1, text: "a | b <script>alert(1)</script>"}
      - {range: 2, text: "{who} shivers.", do: [{change: dread, by: 1}]}

pages:
  print: {name: *name, text: *prose}

examples:
  story:
    name: *name
    steps:
      - {add: mira, note: *prose}
      - {inflict: con, who: mira}
      - {show: mira}

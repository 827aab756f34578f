title: Identifying an organism (six MYCIN rules)
about: >-
  Six of MYCIN's rules for naming a bacterium found in a culture. The rules, their numbers and their
  certainty factors are as given in Norvig, Paradigms of AI Programming, chapter 16; the questions and
  explanations are model-written. For teaching, not for clinical use.
engine: mycin
threshold: 0.2
scale: cf
goals: [identity]

variables:
  site:
    label: Site of the culture
    ask: Where was the specimen taken from?
    help: These rules distinguish only blood cultures from all the others.
    values: [blood, other]
  gram:
    label: Stain
    ask: How does the organism stain?
    help: >-
      Gram-positive cells stay purple and Gram-negative cells turn pink. Acid-fast cells need a stain
      of their own. If the slide is unclear, split the answer, as in "neg 0.8, pos 0.2".
    values:
      acid-fast: {label: Acid-fast}
      pos: {label: Gram-positive}
      neg: {label: Gram-negative}
  morphology:
    label: Shape
    ask: What shape is the organism?
    help: Under the microscope a rod is longer than it is wide, and a coccus is round.
    values: [rod, coccus]
  aerobicity:
    label: Use of oxygen
    ask: Is the organism aerobic or anaerobic?
    help: Answer aerobic if it grows in air, and anaerobic if it grows only without oxygen.
    values: [aerobic, anaerobic]
  growth:
    label: Arrangement of the cells
    ask: How are the cells arranged as they grow?
    help: Chains look like strings of beads, and clumps like bunches of grapes.
    values: [chains, pairs, clumps]
  burn:
    label: Burns
    ask: Does the patient have burns?
    help: Only serious burns count as evidence in these rules.
    values: [no, mild, serious]
  compromised-host:
    label: Compromised host
    ask: Are the patient's defences against infection weakened?
    help: Illness or treatment can weaken them, as leukaemia, chemotherapy and immunosuppressive drugs do.
  identity:
    label: Identity of the organism
    values:
      pseudomonas: {label: Pseudomonas}
      staphylococcus: {label: Staphylococcus}
      bacteroides: {label: Bacteroides}
      enterobacteriaceae: {label: Enterobacteriaceae}
      streptococcus: {label: Streptococcus}

rules:
  - id: R52
    if: site is blood and gram is neg and morphology is rod and burn is serious
    then: identity is pseudomonas
    cf: 0.4
    because: Pseudomonas readily colonises burnt skin and can pass from there into the blood.
  - id: R71
    if: gram is pos and morphology is coccus and growth is clumps
    then: identity is staphylococcus
    cf: 0.7
    because: Staphylococci divide in several planes, so their cells pile up in clusters.
  - id: R73
    if: site is blood and gram is neg and morphology is rod and aerobicity is anaerobic
    then: identity is bacteroides
    cf: 0.9
    because: Of the anaerobic Gram-negative rods, Bacteroides is the one most often found in blood.
  - id: R75
    if: gram is neg and morphology is rod and compromised-host
    then: identity is pseudomonas
    cf: 0.6
    because: Pseudomonas is an opportunist that mostly infects people whose defences are down.
  - id: R107
    if: gram is neg and morphology is rod and aerobicity is aerobic
    then: identity is enterobacteriaceae
    cf: 0.8
    because: This family includes E. coli and Klebsiella, the commonest Gram-negative rods that grow in air.
  - id: R165
    if: gram is pos and morphology is coccus and growth is chains
    then: identity is streptococcus
    cf: 0.7
    because: Streptococci divide along one axis and stay joined, which makes chains.

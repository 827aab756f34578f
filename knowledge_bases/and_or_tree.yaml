title: A seven-rule AND/OR tree
about: >-
  A classroom exercise in backward chaining with certainty factors. The seven rules and their
  factors are those of a lecture example, and the facts stand for nothing in particular. It is
  small enough to work on paper: answer with numbers from -1 to 1, then set your sums beside the trace.
engine: mycin
threshold: 0.2
scale: cf
goals: [H]

variables:
  E1:
    label: Derived fact E1
  E2:
    label: Fact E2
    ask: Is E2 true?
    help: E2 is one of three separate reasons to believe H1. A certainty of 0.2 or less leaves its rule unfired.
  E3:
    label: Derived fact E3
  E4:
    label: Fact E4
    ask: Is E4 true?
    help: E1 needs both E4 and E5. If E4 is 0.2 or less, E5 cannot matter and is not asked.
  E5:
    label: Fact E5
    ask: Is E5 true?
    help: E5 is joined to E4 by AND, so the smaller of the two certainties is passed on.
  E6:
    label: Fact E6
    ask: Is E6 true?
    help: E3 needs E6 together with at least one of E7 and E8.
  E7:
    label: Fact E7
    ask: Is E7 true?
    help: E7 is joined to E8 by OR, so the larger of the two certainties is passed on.
  E8:
    label: Fact E8
    ask: Is E8 true?
    help: E8 is the alternative to E7. It matters only if it is the more certain of the two.
  E9:
    label: Fact E9
    ask: Is E9 true?
    help: E9 bears on the goal H directly, without passing through H1.
  H1:
    label: Intermediate hypothesis H1
  H:
    label: Hypothesis H

rules:
  - id: RULE1
    if: E1
    then: H1
    cf: 0.9
    because: E1 is the first of three branches that meet at H1.
  - id: RULE2
    if: E2
    then: H1
    cf: 0.8
    because: A second supporting rule closes part of the gap that the first left below 1.
  - id: RULE3
    if: E3
    then: H1
    cf: 0.9
    because: The third branch combines in the same way, and the order makes no difference.
  - id: RULE4
    if: E4 and E5
    then: E1
    cf: 0.9
    because: An AND is only as certain as its weakest part.
  - id: RULE5
    if: E6 and (E7 or E8)
    then: E3
    cf: 1.0
    because: The OR takes its strongest part, and the AND then takes the weaker of that and E6.
  - id: RULE6
    if: E9
    then: H
    cf: 0.9
    because: An observed fact may support the goal directly.
  - id: RULE7
    if: H1
    then: H
    cf: 0.9
    because: A conclusion serves as evidence in its turn, with the certainty it has gathered.

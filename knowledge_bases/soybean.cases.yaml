# Model-written descriptions of typical outbreaks. None is a row of the source data.
- case: white powder on the leaves
  answers: {date: august, plant-growth: norm, leaves: abnorm, leafspots-halo: absent, leaf-mild: upper-surf,
            leaf-malf: absent, stem: norm, stem-cankers: absent, canker-lesion: dna, fruit-pods: norm,
            fruit-spots: absent, seed: norm, roots: norm}
  expect: {class: powdery-mildew}
- case: grey down beneath the leaves
  answers: {date: july, precip: gt-norm, leaves: abnorm, leafspots-halo: yellow-halos, leafspot-size: gt-1/8,
            leaf-mild: lower-surf, stem: norm, stem-cankers: absent, canker-lesion: dna, seed: abnorm,
            mold-growth: present}
  expect: {class: downy-mildew}
- case: blackened stems in a drought
  answers: {date: september, precip: lt-norm, temp: gt-norm, plant-growth: abnorm, leaves: abnorm,
            leafspots-halo: absent, stem: abnorm, stem-cankers: absent, canker-lesion: tan, int-discolor: black,
            sclerotia: present}
  expect: {class: charcoal-rot}
- case: brown pith
  answers: {date: august, leaves: abnorm, leafspots-halo: absent, stem: abnorm, stem-cankers: absent,
            int-discolor: brown, sclerotia: absent, fruit-pods: norm, roots: norm}
  expect: {class: brown-stem-rot}
- case: dying plants in a wet hollow
  answers: {date: june, precip: gt-norm, area-damaged: low-areas, plant-stand: lt-normal, plant-growth: abnorm,
            leaves: abnorm, leafspots-halo: absent, stem: abnorm, stem-cankers: above-soil,
            canker-lesion: dk-brown-blk, roots: rotted}
  expect: {class: phytophthora-rot}
- case: stunted plants with cysts
  answers: {date: july, plant-growth: abnorm, leaves: abnorm, stem: norm, fruit-pods: few-present, seed: abnorm,
            seed-size: lt-norm, roots: galls-cysts}
  expect: {class: cyst-nematode}
- case: spotted leaves and pods
  answers: {date: august, precip: gt-norm, plant-growth: norm, leaves: abnorm, leafspots-halo: no-yellow-halos,
            leafspot-size: gt-1/8, stem: abnorm, stem-cankers: above-sec-nde, canker-lesion: dk-brown-blk,
            external-decay: firm-and-dry, fruit-pods: diseased, fruit-spots: colored}
  expect: {class: frog-eye-leaf-spot}

# Model-written breakdowns, at least one for each fault.
- case: lights left on overnight
  answers: {cranks: no, sound: rattle, lights: dim, bad_clamps: no, volts: 11.6, recent_use: left_on,
            charge_lamp: no, battery_age: 2, jump_start: no}
  expect: {problem: flat_battery}
- case: short trips and no meter
  answers: {cranks: no, sound: slow, lights: fading, bad_clamps: no, recent_use: short_trips, charge_lamp: no,
            jump_start: worked}
  expect: {problem: flat_battery}
- case: completely dead after a holiday
  answers: {cranks: no, sound: silence, lights: dead, bad_clamps: no, recent_use: parked, charge_lamp: no,
            battery_age: 4, jump_start: no}
  expect: {problem: flat_battery}
- case: old battery in daily use
  answers: {cranks: no, sound: slow, lights: fading, bad_clamps: no, volts: 12.0, recent_use: regular,
            charge_lamp: no, battery_age: 7, jump_start: worked}
  expect: {problem: worn_battery}
- case: battery lamp on the way home
  answers: {cranks: no, sound: rattle, lights: dim, bad_clamps: no, recent_use: regular, charge_lamp: yes,
            battery_age: 3, jump_start: no}
  expect: {problem: alternator}
- case: crusted clamps on a full battery
  answers: {cranks: no, sound: click, lights: fading, bad_clamps: yes, volts: 12.6, jump_start: no}
  expect: {problem: bad_connection}
- case: one click and bright lights
  answers: {cranks: no, sound: click, lights: bright, jump_start: failed}
  expect: {problem: starter}
- case: slow even on jump leads
  answers: {cranks: no, sound: slow, lights: bright, bad_clamps: no, volts: 12.6, jump_start: failed}
  expect: {problem: starter}
- case: grinding
  answers: {cranks: no, sound: whirr}
  expect: {problem: starter}
- case: silence with everything in order
  answers: {cranks: no, sound: silence, lights: bright, in_park: yes, key_warning: no}
  expect: {problem: start_switch}
- case: left in Drive
  answers: {cranks: no, sound: silence, lights: bright, in_park: no, key_warning: no}
  expect: {problem: interlock}
- case: key will not turn
  answers: {cranks: no, sound: locked}
  expect: {problem: steering_lock}
- case: key not detected
  answers: {cranks: no, sound: silence, lights: bright, in_park: yes, key_warning: yes}
  expect: {problem: immobiliser}
- case: turns over with the padlock flashing
  answers: {cranks: yes, gauge: plenty, key_warning: yes}
  expect: {problem: immobiliser}
- case: empty tank
  answers: {cranks: yes, gauge: empty, key_warning: no}
  expect: {problem: no_fuel}
- case: sputtered out in the reserve
  answers: {cranks: yes, gauge: low, key_warning: no, last_run: faded, catches: yes, fuel: petrol,
            petrol_smell: no, pump_hums: yes, weather: mild}
  expect: {problem: no_fuel}
- case: wrong nozzle
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: refuelled, misfuelled: yes}
  expect: {problem: wrong_fuel}
- case: silent fuel pump
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: normal, catches: no, fuel: petrol,
            petrol_smell: no, pump_hums: no, weather: mild}
  expect: {problem: fuel_supply}
- case: diesel with a clogged filter
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: rough, catches: yes, fuel: diesel,
            glow_lamp: no, weather: mild}
  expect: {problem: fuel_supply}
- case: moved off the drive last night
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: brief, catches: no, fuel: petrol,
            petrol_smell: yes, weather: freezing}
  expect: {problem: flooded}
- case: misfiring and then a wet night
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: rough, catches: no, fuel: petrol,
            petrol_smell: yes, weather: damp}
  expect: {problem: ignition}
- case: cut out in traffic
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: cut_out, spins_freely: no, catches: no,
            fuel: petrol, petrol_smell: no, pump_hums: yes, weather: mild}
  expect: {problem: crank_sensor}
- case: cut out and now spins freely
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: cut_out, spins_freely: yes}
  expect: {problem: timing_belt}
- case: diesel on a cold morning
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: normal, catches: no, fuel: diesel,
            glow_lamp: yes, weather: freezing}
  expect: {problem: glow_plugs}
- case: diesel that faded in a hard frost
  answers: {cranks: yes, gauge: plenty, key_warning: no, last_run: faded, catches: yes, fuel: diesel,
            glow_lamp: no, weather: freezing}
  expect: {problem: waxed_diesel}

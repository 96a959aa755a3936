<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="mechanica" tests="2052" skipped="9" failures="0" errors="0" time="294.707">
<testsuite name="accuracy/calm-truss" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="accuracy/calm-truss" time="0"/>
<testcase name="substeps at rest [direct]" classname="accuracy/calm-truss" time="0"/>
</testsuite>
<testsuite name="accuracy/slider-crank" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="accuracy/slider-crank" time="0"/>
<testcase name="it keeps to a cap [direct]" classname="accuracy/slider-crank" time="0"/>
<testcase name="it says what the cap cost [direct]" classname="accuracy/slider-crank" time="0"/>
</testsuite>
<testsuite name="accuracy/snatch" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="accuracy/snatch" time="0"/>
</testsuite>
<testsuite name="beams/columns" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="pinned [direct]" classname="beams/columns" time="0"/>
<testcase name="fixed and free [direct]" classname="beams/columns" time="0"/>
<testcase name="fixed and pinned [direct]" classname="beams/columns" time="0"/>
<testcase name="fixed and guided [direct]" classname="beams/columns" time="0"/>
<testcase name="balsa [direct]" classname="beams/columns" time="0"/>
<testcase name="a bow grows as Southwell says [direct]" classname="beams/columns" time="0"/>
</testsuite>
<testsuite name="beams/combined-stress" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="under thrust [direct]" classname="beams/combined-stress" time="0"/>
<testcase name="under a pull [direct]" classname="beams/combined-stress" time="0"/>
<testcase name="by bending alone [direct]" classname="beams/combined-stress" time="0"/>
<testcase name="mode [direct]" classname="beams/combined-stress" time="0"/>
</testsuite>
<testsuite name="beams/deep-arch" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="peak [direct]" classname="beams/deep-arch" time="0"/>
<testcase name="peak of these twelve beams [direct]" classname="beams/deep-arch" time="0"/>
</testsuite>
<testsuite name="beams/elastica" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="rolled up: the tip&apos;s place (turns = 2) [direct]" classname="beams/elastica" time="0"/>
<testcase name="rolled up: the tip&apos;s place (turns = 1.5) [direct]" classname="beams/elastica" time="0"/>
<testcase name="rolled up: the tip&apos;s place (turns = 0.5) [direct]" classname="beams/elastica" time="0"/>
<testcase name="rolled up: the tip&apos;s angle [direct]" classname="beams/elastica" time="0"/>
<testcase name="side force: sag (side = 0.5) [direct]" classname="beams/elastica" time="0"/>
<testcase name="side force: sag (side = 3) [direct]" classname="beams/elastica" time="0"/>
<testcase name="side force: sag (side = 10) [direct]" classname="beams/elastica" time="0"/>
<testcase name="side force: shortening (side = 0.5) [direct]" classname="beams/elastica" time="0"/>
<testcase name="side force: shortening (side = 3) [direct]" classname="beams/elastica" time="0"/>
<testcase name="side force: shortening (side = 10) [direct]" classname="beams/elastica" time="0"/>
<testcase name="flagpole (thrust = 1.06366) [direct]" classname="beams/elastica" time="0"/>
<testcase name="flagpole (thrust = 1.3932) [direct]" classname="beams/elastica" time="0"/>
</testsuite>
<testsuite name="beams/flexible-arm" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="bending of the arm [direct]" classname="beams/flexible-arm" time="0"/>
<testcase name="torque of the servo [direct]" classname="beams/flexible-arm" time="0"/>
</testsuite>
<testsuite name="beams/frequencies" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="first mode [direct]" classname="beams/frequencies" time="0"/>
<testcase name="second mode [direct]" classname="beams/frequencies" time="0"/>
<testcase name="third mode [direct]" classname="beams/frequencies" time="0"/>
<testcase name="second mode, by its measured ratio to the first [direct]" classname="beams/frequencies" time="0"/>
<testcase name="third mode, by its measured ratio to the first [direct]" classname="beams/frequencies" time="0"/>
</testsuite>
<testsuite name="beams/ledger" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="work of the prop and the load [direct]" classname="beams/ledger" time="0"/>
<testcase name="heat of the hinge and the damping [direct]" classname="beams/ledger" time="0"/>
</testsuite>
<testsuite name="beams/plastic-beams" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="propped, point load in Mp/L [direct]" classname="beams/plastic-beams" time="0"/>
<testcase name="clamped, point load in Mp/L [direct]" classname="beams/plastic-beams" time="0"/>
<testcase name="propped, even load in Mp/L² [direct]" classname="beams/plastic-beams" time="0"/>
<testcase name="clamped, even load in Mp/L² [direct]" classname="beams/plastic-beams" time="0"/>
</testsuite>
<testsuite name="beams/plastic-portal" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="collapse load [direct]" classname="beams/plastic-portal" time="0"/>
</testsuite>
<testsuite name="beams/plastic-set" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="sag that is left (material = shaped) [direct]" classname="beams/plastic-set" time="0"/>
<testcase name="sag that is left (material = stated) [direct]" classname="beams/plastic-set" time="0"/>
<testcase name="moments that are left (material = shaped) [direct]" classname="beams/plastic-set" time="0"/>
<testcase name="moments that are left (material = stated) [direct]" classname="beams/plastic-set" time="0"/>
<testcase name="turn of the hinge (material = shaped) [direct]" classname="beams/plastic-set" time="0"/>
<testcase name="turn of the hinge (material = stated) [direct]" classname="beams/plastic-set" time="0"/>
</testsuite>
<testsuite name="beams/portal" tests="9" skipped="0" errors="0" failures="0" time="0">
<testcase name="displacements (feet = pin) [direct]" classname="beams/portal" time="0"/>
<testcase name="displacements (feet = fixed) [direct]" classname="beams/portal" time="0"/>
<testcase name="moments (feet = pin) [direct]" classname="beams/portal" time="0"/>
<testcase name="moments (feet = fixed) [direct]" classname="beams/portal" time="0"/>
<testcase name="reactions (feet = pin) [direct]" classname="beams/portal" time="0"/>
<testcase name="reactions (feet = fixed) [direct]" classname="beams/portal" time="0"/>
<testcase name="small loads: moments (feet = pin) [direct]" classname="beams/portal" time="0"/>
<testcase name="small loads: moments (feet = fixed) [direct]" classname="beams/portal" time="0"/>
<testcase name="thrust [direct]" classname="beams/portal" time="0"/>
</testsuite>
<testsuite name="beams/portal-sway" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="pinned feet [direct]" classname="beams/portal-sway" time="0"/>
<testcase name="fixed feet [direct]" classname="beams/portal-sway" time="0"/>
</testsuite>
<testsuite name="beams/roorda" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="buckling load [direct]" classname="beams/roorda" time="0"/>
<testcase name="limit of a load that is off centre [direct]" classname="beams/roorda" time="0"/>
</testsuite>
<testsuite name="beams/sections" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="sag (shape = rectangle) [direct]" classname="beams/sections" time="0"/>
<testcase name="sag (shape = circle) [direct]" classname="beams/sections" time="0"/>
<testcase name="sag (shape = tube) [direct]" classname="beams/sections" time="0"/>
<testcase name="sag (shape = i) [direct]" classname="beams/sections" time="0"/>
<testcase name="stress (shape = rectangle) [direct]" classname="beams/sections" time="0"/>
<testcase name="stress (shape = circle) [direct]" classname="beams/sections" time="0"/>
<testcase name="stress (shape = tube) [direct]" classname="beams/sections" time="0"/>
<testcase name="stress (shape = i) [direct]" classname="beams/sections" time="0"/>
</testsuite>
<testsuite name="beams/slider-crank" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="bending of the rod (substeps = 100) [direct]" classname="beams/slider-crank" time="0"/>
<testcase name="bending of the rod (substeps = 400) [direct]" classname="beams/slider-crank" time="0"/>
</testsuite>
<testsuite name="beams/spans" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="displacements [direct]" classname="beams/spans" time="0"/>
<testcase name="moments [direct]" classname="beams/spans" time="0"/>
<testcase name="reactions [direct]" classname="beams/spans" time="0"/>
<testcase name="largest moment of the simple beam [direct]" classname="beams/spans" time="0"/>
<testcase name="shears [direct]" classname="beams/spans" time="0"/>
<testcase name="small loads: displacements [direct]" classname="beams/spans" time="0"/>
<testcase name="small loads: moments [direct]" classname="beams/spans" time="0"/>
<testcase name="point load: the cantilever&apos;s sag [direct]" classname="beams/spans" time="0"/>
<testcase name="even load: the simple beam&apos;s sag [direct]" classname="beams/spans" time="0"/>
<testcase name="even load: the pier&apos;s reaction [direct]" classname="beams/spans" time="0"/>
<testcase name="settlement: the clamp&apos;s moment [direct]" classname="beams/spans" time="0"/>
<testcase name="heat: the prop&apos;s reaction [direct]" classname="beams/spans" time="0"/>
</testsuite>
<testsuite name="beams/spin-up" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="greatest lag of the tip [direct]" classname="beams/spin-up" time="0"/>
<testcase name="steady stretch [direct]" classname="beams/spin-up" time="0"/>
</testsuite>
<testsuite name="beams/strained-bars" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="beams/strained-bars" time="0"/>
<testcase name="displacements [direct]" classname="beams/strained-bars" time="0"/>
<testcase name="force between the pins [direct]" classname="beams/strained-bars" time="0"/>
</testsuite>
<testsuite name="beams/toggle" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="peak [direct]" classname="beams/toggle" time="0"/>
<testcase name="trough [direct]" classname="beams/toggle" time="0"/>
</testsuite>
<testsuite name="beams/warren-127" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="secondary moments [direct]" classname="beams/warren-127" time="0"/>
<testcase name="forces [direct]" classname="beams/warren-127" time="0"/>
<testcase name="secondary moments, with one element [direct]" classname="beams/warren-127" time="0"/>
</testsuite>
<testsuite name="beams/wheel-crossing" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="sag of the middle (speed = 5 m/s) [direct]" classname="beams/wheel-crossing" time="0"/>
<testcase name="sag of the middle (speed = 25 m/s) [direct]" classname="beams/wheel-crossing" time="0"/>
</testsuite>
<testsuite name="breakage/buckling" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="load at 20 cm [direct]" classname="breakage/buckling" time="0"/>
<testcase name="stated load at 20 cm [direct]" classname="breakage/buckling" time="0"/>
<testcase name="mode at 20 cm [direct]" classname="breakage/buckling" time="0"/>
<testcase name="load at 40 cm [direct]" classname="breakage/buckling" time="0"/>
<testcase name="stated load at 40 cm [direct]" classname="breakage/buckling" time="0"/>
<testcase name="mode at 40 cm [direct]" classname="breakage/buckling" time="0"/>
</testsuite>
<testsuite name="breakage/connecting-rod" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="the peak breaks it (substeps = 20) [direct]" classname="breakage/connecting-rod" time="0"/>
<testcase name="the peak breaks it (substeps = 200) [direct]" classname="breakage/connecting-rod" time="0"/>
<testcase name="the mean does not [direct]" classname="breakage/connecting-rod" time="0"/>
<testcase name="the strength that it needs [direct]" classname="breakage/connecting-rod" time="0"/>
</testsuite>
<testsuite name="breakage/crushing" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="load [direct]" classname="breakage/crushing" time="0"/>
<testcase name="stated load [direct]" classname="breakage/crushing" time="0"/>
<testcase name="mode [direct]" classname="breakage/crushing" time="0"/>
</testsuite>
<testsuite name="breakage/length-sweep" tests="64" skipped="0" errors="0" failures="0" time="0">
<testcase name="load in compression (material = balsa, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = balsa, length = 0.05 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = balsa, length = 0.08 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = balsa, length = 0.12 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = balsa, length = 0.2 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = balsa, length = 0.3 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = balsa, length = 0.5 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = balsa, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.05 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.08 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.12 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.2 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.3 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.5 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = pine, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.05 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.08 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.12 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.2 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.3 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.5 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in compression (material = aluminium, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.05 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.08 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.12 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.2 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.3 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.5 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = balsa, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.05 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.08 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.12 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.2 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.3 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.5 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = pine, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.05 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.08 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.12 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.2 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.3 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.5 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in compression (material = aluminium, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = balsa, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = balsa, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = pine, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = pine, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = aluminium, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = aluminium, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = wire, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="load in tension (material = wire, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = balsa, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = balsa, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = pine, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = pine, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = aluminium, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = aluminium, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = wire, length = 0.02 m) [direct]" classname="breakage/length-sweep" time="0"/>
<testcase name="mode in tension (material = wire, length = 0.8 m) [direct]" classname="breakage/length-sweep" time="0"/>
</testsuite>
<testsuite name="breakage/snatched-wire" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="the peak breaks it (rate = 60, damping = 0 s) [direct]" classname="breakage/snatched-wire" time="0"/>
<testcase name="the peak breaks it (rate = 60, damping = 0.001 s) [direct]" classname="breakage/snatched-wire" time="0"/>
<testcase name="the peak breaks it (rate = 30, damping = 0 s) [direct]" classname="breakage/snatched-wire" time="0"/>
<testcase name="the peak breaks it (rate = 30, damping = 0.001 s) [direct]" classname="breakage/snatched-wire" time="0"/>
<testcase name="the peak breaks it (rate = 600, damping = 0 s) [direct]" classname="breakage/snatched-wire" time="0"/>
<testcase name="the peak breaks it (rate = 600, damping = 0.001 s) [direct]" classname="breakage/snatched-wire" time="0"/>
<testcase name="the mean does not [direct]" classname="breakage/snatched-wire" time="0"/>
<testcase name="the least fall that breaks it [direct]" classname="breakage/snatched-wire" time="0"/>
</testsuite>
<testsuite name="breakage/substeps" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="force (substeps = 1) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="force (substeps = 4) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="force (substeps = 16) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="force (substeps = 64) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="99 N holds (substeps = 1) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="99 N holds (substeps = 4) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="99 N holds (substeps = 16) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="99 N holds (substeps = 64) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="97 N breaks (substeps = 1) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="97 N breaks (substeps = 4) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="97 N breaks (substeps = 16) [direct]" classname="breakage/substeps" time="0"/>
<testcase name="97 N breaks (substeps = 64) [direct]" classname="breakage/substeps" time="0"/>
</testsuite>
<testsuite name="breakage/wire" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="load [direct]" classname="breakage/wire" time="0"/>
<testcase name="stated load [direct]" classname="breakage/wire" time="0"/>
<testcase name="mode [direct]" classname="breakage/wire" time="0"/>
</testsuite>
<testsuite name="clock/backlash" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="lost motion [direct]" classname="clock/backlash" time="0"/>
<testcase name="lost motion, gears swapped [direct]" classname="clock/backlash" time="0"/>
<testcase name="no rebound [direct]" classname="clock/backlash" time="0"/>
<testcase name="the brake feels a twelfth [direct]" classname="clock/backlash" time="0"/>
</testsuite>
<testsuite name="clock/balance" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="amplitude [direct]" classname="clock/balance" time="0"/>
<testcase name="beats [direct]" classname="clock/balance" time="0"/>
<testcase name="rate [direct]" classname="clock/balance" time="0"/>
</testsuite>
<testsuite name="clock/gear-train" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="output angle [direct]" classname="clock/gear-train" time="0"/>
<testcase name="reflected inertia [direct]" classname="clock/gear-train" time="0"/>
<testcase name="output angle, gears swapped [direct]" classname="clock/gear-train" time="0"/>
<testcase name="reflected inertia, gears swapped [direct]" classname="clock/gear-train" time="0"/>
<testcase name="torque ratio [direct]" classname="clock/gear-train" time="0"/>
<testcase name="torque ratio, gears swapped [direct]" classname="clock/gear-train" time="0"/>
<testcase name="tooth force on the first pin [direct]" classname="clock/gear-train" time="0"/>
</testsuite>
<testsuite name="clock/hands" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="the hour hand, by the train [direct]" classname="clock/hands" time="0"/>
<testcase name="second hand [direct]" classname="clock/hands" time="0"/>
<testcase name="minute hand [direct]" classname="clock/hands" time="0"/>
<testcase name="hour hand [direct]" classname="clock/hands" time="0"/>
<testcase name="one module for both stages [direct]" classname="clock/hands" time="0"/>
</testsuite>
<testsuite name="clock/movement" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="amplitude [direct]" classname="clock/movement" time="0"/>
<testcase name="beats [direct]" classname="clock/movement" time="0"/>
<testcase name="rate [direct]" classname="clock/movement" time="0"/>
<testcase name="it keeps its swing [direct]" classname="clock/movement" time="0"/>
<testcase name="never a whole tooth behind [direct]" classname="clock/movement" time="0"/>
<testcase name="the barrel turns with the beats [direct]" classname="clock/movement" time="0"/>
</testsuite>
<testsuite name="clock/pallets" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="locked, then lifting [direct]" classname="clock/pallets" time="0"/>
<testcase name="torque on the anchor [direct]" classname="clock/pallets" time="0"/>
<testcase name="none from the dead face [direct]" classname="clock/pallets" time="0"/>
<testcase name="half a tooth in all [direct]" classname="clock/pallets" time="0"/>
<testcase name="in a mirror [direct]" classname="clock/pallets" time="0"/>
<testcase name="jammed backwards [direct]" classname="clock/pallets" time="0"/>
</testsuite>
<testsuite name="clock/planetary" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="the sun gains speed [direct]" classname="clock/planetary" time="0"/>
<testcase name="ratio of the carrier [direct]" classname="clock/planetary" time="0"/>
<testcase name="ratio of a planet [direct]" classname="clock/planetary" time="0"/>
<testcase name="energy is the work done [direct]" classname="clock/planetary" time="0"/>
</testsuite>
<testsuite name="clock/stall" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="beats before it stops [direct]" classname="clock/stall" time="0"/>
<testcase name="the swing dies away [direct]" classname="clock/stall" time="0"/>
<testcase name="no beat in the last 2 s [direct]" classname="clock/stall" time="0"/>
<testcase name="started too gently [direct]" classname="clock/stall" time="0"/>
</testsuite>
<testsuite name="clock/ten-minutes" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="amplitude [direct]" classname="clock/ten-minutes" time="0"/>
<testcase name="beats [direct]" classname="clock/ten-minutes" time="0"/>
<testcase name="rate [direct]" classname="clock/ten-minutes" time="0"/>
<testcase name="it keeps its swing [direct]" classname="clock/ten-minutes" time="0"/>
<testcase name="never a whole tooth behind [direct]" classname="clock/ten-minutes" time="0"/>
<testcase name="the barrel turns with the beats [direct]" classname="clock/ten-minutes" time="0"/>
</testsuite>
<testsuite name="clock/twelve-hours" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="second hand [direct]" classname="clock/twelve-hours" time="0"/>
<testcase name="minute hand [direct]" classname="clock/twelve-hours" time="0"/>
<testcase name="hour hand [direct]" classname="clock/twelve-hours" time="0"/>
</testsuite>
<testsuite name="contact/bin" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="overlap [direct]" classname="contact/bin" time="0"/>
<testcase name="energy gained [direct]" classname="contact/bin" time="0"/>
<testcase name="rest in the end [direct]" classname="contact/bin" time="0"/>
<testcase name="time per frame [direct]" classname="contact/bin" time="0"/>
<testcase name="time of the worst frame [direct]" classname="contact/bin" time="0"/>
</testsuite>
<testsuite name="contact/block-on-block" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="the block&apos;s acceleration [direct]" classname="contact/block-on-block" time="0"/>
<testcase name="the plank&apos;s acceleration [direct]" classname="contact/block-on-block" time="0"/>
<testcase name="a rough block rides along [direct]" classname="contact/block-on-block" time="0"/>
</testsuite>
<testsuite name="contact/bouncing-ball" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="peak 1 [direct]" classname="contact/bouncing-ball" time="0"/>
<testcase name="peak 2 [direct]" classname="contact/bouncing-ball" time="0"/>
<testcase name="peak 3 [direct]" classname="contact/bouncing-ball" time="0"/>
<testcase name="peak 4 [direct]" classname="contact/bouncing-ball" time="0"/>
<testcase name="peak 5 [direct]" classname="contact/bouncing-ball" time="0"/>
<testcase name="time to rest [direct]" classname="contact/bouncing-ball" time="0"/>
<testcase name="with e = 1, the energy through 20 bounces [direct]" classname="contact/bouncing-ball" time="0"/>
<testcase name="with e = 1, the bounces that are reported [direct]" classname="contact/bouncing-ball" time="0"/>
</testsuite>
<testsuite name="contact/bouncing-capsule" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="travel [direct]" classname="contact/bouncing-capsule" time="0"/>
<testcase name="height [direct]" classname="contact/bouncing-capsule" time="0"/>
<testcase name="turn [direct]" classname="contact/bouncing-capsule" time="0"/>
</testsuite>
<testsuite name="contact/bullet" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="it stops at the plate (steps = 1) [direct]" classname="contact/bullet" time="0"/>
<testcase name="it stops at the plate (steps = 20) [direct]" classname="contact/bullet" time="0"/>
<testcase name="overlap (steps = 1) [direct]" classname="contact/bullet" time="0"/>
<testcase name="overlap (steps = 20) [direct]" classname="contact/bullet" time="0"/>
<testcase name="energy gained (steps = 1) [direct]" classname="contact/bullet" time="0"/>
<testcase name="energy gained (steps = 20) [direct]" classname="contact/bullet" time="0"/>
<testcase name="a smooth ball, which cannot roll away, rests in the end (steps = 1) [direct]" classname="contact/bullet" time="0"/>
<testcase name="a smooth ball, which cannot roll away, rests in the end (steps = 20) [direct]" classname="contact/bullet" time="0"/>
<testcase name="a free plate takes it along (steps = 1) [direct]" classname="contact/bullet" time="0"/>
<testcase name="a free plate takes it along (steps = 20) [direct]" classname="contact/bullet" time="0"/>
<testcase name="overlap with a free plate, which the blow topples (steps = 1) [direct]" classname="contact/bullet" time="0"/>
<testcase name="overlap with a free plate, which the blow topples (steps = 20) [direct]" classname="contact/bullet" time="0"/>
</testsuite>
<testsuite name="contact/cable-catch" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="lowest point (slack = 0.5 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="lowest point (slack = 0.13 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="lowest point (slack = 0.9 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="rebound (slack = 0.5 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="rebound (slack = 0.13 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="rebound (slack = 0.9 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="energy gained (slack = 0.5 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="energy gained (slack = 0.13 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="energy gained (slack = 0.9 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="hanging force (slack = 0.5 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="hanging force (slack = 0.13 m) [direct]" classname="contact/cable-catch" time="0"/>
<testcase name="hanging force (slack = 0.9 m) [direct]" classname="contact/cable-catch" time="0"/>
</testsuite>
<testsuite name="contact/compound-body" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="period [direct]" classname="contact/compound-body" time="0"/>
<testcase name="with no gravity, the energy of its turning [direct]" classname="contact/compound-body" time="0"/>
<testcase name="the tilt at which it lies [direct]" classname="contact/compound-body" time="0"/>
</testsuite>
<testsuite name="contact/crate-on-a-slope" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="acceleration [direct]" classname="contact/crate-on-a-slope" time="0"/>
<testcase name="the steepest slope on which it holds [direct]" classname="contact/crate-on-a-slope" time="0"/>
</testsuite>
<testsuite name="contact/discs-collide" tests="36" skipped="0" errors="0" failures="0" time="0">
<testcase name="the target&apos;s velocity along x (offset = 30°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 30°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 30°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 0°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 0°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 0°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 60°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 60°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the target&apos;s velocity along x (offset = 60°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 30°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 30°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 30°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 0°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 0°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 0°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 60°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 60°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along x (offset = 60°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 30°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 30°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 30°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 0°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 0°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 0°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 60°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 60°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the striker&apos;s velocity along y (offset = 60°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 30°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 30°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 30°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 0°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 0°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 0°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 60°, grip = 0.05) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 60°, grip = 0) [direct]" classname="contact/discs-collide" time="0"/>
<testcase name="the speed of the striker&apos;s rim (offset = 60°, grip = 0.8) [direct]" classname="contact/discs-collide" time="0"/>
</testsuite>
<testsuite name="contact/five-balls" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="with gaps, the last ball leaves (gap = 0.01 m) [direct]" classname="contact/five-balls" time="0"/>
<testcase name="with gaps, the last ball leaves (gap = 0.0001 m) [direct]" classname="contact/five-balls" time="0"/>
<testcase name="with gaps, the others stop (gap = 0.01 m) [direct]" classname="contact/five-balls" time="0"/>
<testcase name="with gaps, the others stop (gap = 0.0001 m) [direct]" classname="contact/five-balls" time="0"/>
<testcase name="touching, the first comes back [direct]" classname="contact/five-balls" time="0"/>
<testcase name="touching, the slowest of the four [direct]" classname="contact/five-balls" time="0"/>
<testcase name="touching, the fastest of the four [direct]" classname="contact/five-balls" time="0"/>
</testsuite>
<testsuite name="contact/groups" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="the ball brings all its momentum to the last box [direct]" classname="contact/groups" time="0"/>
<testcase name="its own group stays at rest [direct]" classname="contact/groups" time="0"/>
</testsuite>
<testsuite name="contact/heavy-on-light" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="drift [direct]" classname="contact/heavy-on-light" time="0"/>
<testcase name="the ground carries the weight [direct]" classname="contact/heavy-on-light" time="0"/>
<testcase name="drift with more substeps (substeps = 2) [direct]" classname="contact/heavy-on-light" time="0"/>
<testcase name="drift with more substeps (substeps = 5) [direct]" classname="contact/heavy-on-light" time="0"/>
<testcase name="drift with more substeps (substeps = 20) [direct]" classname="contact/heavy-on-light" time="0"/>
<testcase name="the light box is pressed from both sides [direct]" classname="contact/heavy-on-light" time="0"/>
<testcase name="it touches the ground and the heavy box [direct]" classname="contact/heavy-on-light" time="0"/>
</testsuite>
<testsuite name="contact/kit-fittings" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="speed during the ramp [direct]" classname="contact/kit-fittings" time="0"/>
<testcase name="hub radius [direct]" classname="contact/kit-fittings" time="0"/>
<testcase name="hub weight [direct]" classname="contact/kit-fittings" time="0"/>
<testcase name="roller travel (push = 0.1 N) [direct]" classname="contact/kit-fittings" time="0"/>
<testcase name="roller travel (push = -0.1 N) [direct]" classname="contact/kit-fittings" time="0"/>
</testsuite>
<testsuite name="contact/landing" tests="13" skipped="0" errors="0" failures="0" time="0">
<testcase name="lowest point (height = 1 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="lowest point (height = 0.31 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="lowest point (height = 0.05 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="lowest point (height = 4 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="rebound (height = 1 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="rebound (height = 0.31 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="rebound (height = 0.05 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="rebound (height = 4 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="energy gained (height = 1 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="energy gained (height = 0.31 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="energy gained (height = 0.05 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="energy gained (height = 4 m) [direct]" classname="contact/landing" time="0"/>
<testcase name="a start inside the ground [direct]" classname="contact/landing" time="0"/>
</testsuite>
<testsuite name="contact/masonry-arch" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="least thickness [direct]" classname="contact/masonry-arch" time="0"/>
</testsuite>
<testsuite name="contact/overhang" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="share of the limit at which it tips [direct]" classname="contact/overhang" time="0"/>
</testsuite>
<testsuite name="contact/pyramid" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="drift [direct]" classname="contact/pyramid" time="0"/>
<testcase name="the ground carries the weight [direct]" classname="contact/pyramid" time="0"/>
<testcase name="drift with more substeps (substeps = 4) [direct]" classname="contact/pyramid" time="0"/>
<testcase name="drift with more substeps (substeps = 20) [direct]" classname="contact/pyramid" time="0"/>
<testcase name="time per frame [direct]" classname="contact/pyramid" time="0"/>
<testcase name="time of the worst frame [direct]" classname="contact/pyramid" time="0"/>
</testsuite>
<testsuite name="contact/pyramid-hit" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="overlap [direct]" classname="contact/pyramid-hit" time="0"/>
<testcase name="energy gained [direct]" classname="contact/pyramid-hit" time="0"/>
<testcase name="rest in the end [direct]" classname="contact/pyramid-hit" time="0"/>
<testcase name="time per frame [direct]" classname="contact/pyramid-hit" time="0"/>
<testcase name="time of the worst frame [direct]" classname="contact/pyramid-hit" time="0"/>
</testsuite>
<testsuite name="contact/restitution" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="node [direct]" classname="contact/restitution" time="0"/>
<testcase name="wheel [direct]" classname="contact/restitution" time="0"/>
<testcase name="box [direct]" classname="contact/restitution" time="0"/>
<testcase name="solid member [direct]" classname="contact/restitution" time="0"/>
<testcase name="ball on a bar [direct]" classname="contact/restitution" time="0"/>
</testsuite>
<testsuite name="contact/ridge" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="lowest point [direct]" classname="contact/ridge" time="0"/>
<testcase name="rebound [direct]" classname="contact/ridge" time="0"/>
<testcase name="energy gained [direct]" classname="contact/ridge" time="0"/>
</testsuite>
<testsuite name="contact/rocking-block" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="peak 1 [direct]" classname="contact/rocking-block" time="0"/>
<testcase name="peak 2 [direct]" classname="contact/rocking-block" time="0"/>
<testcase name="peak 3 [direct]" classname="contact/rocking-block" time="0"/>
<testcase name="peak 4 [direct]" classname="contact/rocking-block" time="0"/>
<testcase name="peak 5 [direct]" classname="contact/rocking-block" time="0"/>
</testsuite>
<testsuite name="contact/rough-ground" tests="32" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained (load = 1 kg, seed = 1) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 1 kg, seed = 2) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 1 kg, seed = 3) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 1 kg, seed = 4) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 1 kg, seed = 5) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 1 kg, seed = 6) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 1 kg, seed = 7) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 1 kg, seed = 8) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 1) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 2) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 3) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 4) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 5) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 6) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 7) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="energy gained (load = 0 kg, seed = 8) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 1) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 2) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 3) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 4) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 5) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 6) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 7) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 1 kg, seed = 8) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 1) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 2) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 3) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 4) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 5) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 6) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 7) [direct]" classname="contact/rough-ground" time="0"/>
<testcase name="clearance (load = 0 kg, seed = 8) [direct]" classname="contact/rough-ground" time="0"/>
</testsuite>
<testsuite name="contact/seams" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="normal force (speed = 5 m/s) [direct]" classname="contact/seams" time="0"/>
<testcase name="normal force (speed = 0 m/s) [direct]" classname="contact/seams" time="0"/>
<testcase name="vertical speed [direct]" classname="contact/seams" time="0"/>
<testcase name="the same run as on one piece [direct]" classname="contact/seams" time="0"/>
</testsuite>
<testsuite name="contact/sensor-sees-a-box" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="distance to the box [direct]" classname="contact/sensor-sees-a-box" time="0"/>
<testcase name="distance to the ball&apos;s rim [direct]" classname="contact/sensor-sees-a-box" time="0"/>
</testsuite>
<testsuite name="contact/solid-member" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="the ball&apos;s height [direct]" classname="contact/solid-member" time="0"/>
<testcase name="the far pin&apos;s share of the ball [direct]" classname="contact/solid-member" time="0"/>
<testcase name="the ball&apos;s force on the bar [direct]" classname="contact/solid-member" time="0"/>
<testcase name="the crate&apos;s braking [direct]" classname="contact/solid-member" time="0"/>
<testcase name="the pins take the friction [direct]" classname="contact/solid-member" time="0"/>
</testsuite>
<testsuite name="contact/summit" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="it stays out of the ground (fall = 1e-6 m) [direct]" classname="contact/summit" time="0"/>
<testcase name="it stays out of the ground (fall = 0.001 m) [direct]" classname="contact/summit" time="0"/>
<testcase name="it stays out of the ground (fall = 0.01 m) [direct]" classname="contact/summit" time="0"/>
<testcase name="it stays out of the ground (fall = 1 m) [direct]" classname="contact/summit" time="0"/>
</testsuite>
<testsuite name="contact/thrown-hammer" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="travel of the hammer [direct]" classname="contact/thrown-hammer" time="0"/>
<testcase name="travel of the plank [direct]" classname="contact/thrown-hammer" time="0"/>
<testcase name="turn of the hammer [direct]" classname="contact/thrown-hammer" time="0"/>
</testsuite>
<testsuite name="contact/tossed-cube" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="travel in toss 1 [direct]" classname="contact/tossed-cube" time="0"/>
<testcase name="travel in toss 2 [direct]" classname="contact/tossed-cube" time="0"/>
<testcase name="travel in toss 3 [direct]" classname="contact/tossed-cube" time="0"/>
<testcase name="travel in toss 4 [direct]" classname="contact/tossed-cube" time="0"/>
<testcase name="travel in toss 5 [direct]" classname="contact/tossed-cube" time="0"/>
<testcase name="travel in toss 6 [direct]" classname="contact/tossed-cube" time="0"/>
</testsuite>
<testsuite name="contact/tower" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="drift [direct]" classname="contact/tower" time="0"/>
<testcase name="the ground carries the weight [direct]" classname="contact/tower" time="0"/>
<testcase name="drift with more substeps (substeps = 4) [direct]" classname="contact/tower" time="0"/>
<testcase name="drift with more substeps (substeps = 20) [direct]" classname="contact/tower" time="0"/>
</testsuite>
<testsuite name="contact/truck-on-a-bridge" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="a diagonal follows its influence line [direct]" classname="contact/truck-on-a-bridge" time="0"/>
<testcase name="the top chord follows its influence line [direct]" classname="contact/truck-on-a-bridge" time="0"/>
<testcase name="traction reaches the pin [direct]" classname="contact/truck-on-a-bridge" time="0"/>
<testcase name="every member follows its influence line [direct]" classname="contact/truck-on-a-bridge" time="0"/>
<testcase name="every member, with the truck towing [direct]" classname="contact/truck-on-a-bridge" time="0"/>
<testcase name="the front wheel&apos;s load is steady over the joints [direct]" classname="contact/truck-on-a-bridge" time="0"/>
<testcase name="no bump at the joints, at ten times the speed [direct]" classname="contact/truck-on-a-bridge" time="0"/>
<testcase name="nothing breaks [direct]" classname="contact/truck-on-a-bridge" time="0"/>
</testsuite>
<testsuite name="contact/truck-too-heavy" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="the member that breaks first [direct]" classname="contact/truck-too-heavy" time="0"/>
<testcase name="when it breaks [direct]" classname="contact/truck-too-heavy" time="0"/>
<testcase name="the truck falls [direct]" classname="contact/truck-too-heavy" time="0"/>
<testcase name="the wreck lies on the ground [direct]" classname="contact/truck-too-heavy" time="0"/>
<testcase name="overlap [direct]" classname="contact/truck-too-heavy" time="0"/>
</testsuite>
<testsuite name="contact/tumbling-polygon" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="travel [direct]" classname="contact/tumbling-polygon" time="0"/>
<testcase name="turn [direct]" classname="contact/tumbling-polygon" time="0"/>
</testsuite>
<testsuite name="contact/wheel-on-a-hung-deck" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="contact/wheel-on-a-hung-deck" time="0"/>
<testcase name="turn of the wheel [direct]" classname="contact/wheel-on-a-hung-deck" time="0"/>
<testcase name="mean pull along the deck [direct]" classname="contact/wheel-on-a-hung-deck" time="0"/>
</testsuite>
<testsuite name="control/inverse-kinematics" tests="32" skipped="0" errors="0" failures="0" time="0">
<testcase name="distance from the point [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="elbow&apos;s offset to the left (reach = 0.06 m) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="elbow&apos;s offset to the left (reach = 0.1 m) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="elbow&apos;s offset to the left (reach = 0.14 m) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="elbow&apos;s offset to the left (reach = 0.18 m) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.04 m, bearing = -120°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.04 m, bearing = -20°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.04 m, bearing = 90°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.04 m, bearing = 180°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.11 m, bearing = -120°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.11 m, bearing = -20°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.11 m, bearing = 90°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.11 m, bearing = 180°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.2 m, bearing = -120°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.2 m, bearing = -20°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.2 m, bearing = 90°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = left, reach = 0.2 m, bearing = 180°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.04 m, bearing = -120°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.04 m, bearing = -20°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.04 m, bearing = 90°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.04 m, bearing = 180°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.11 m, bearing = -120°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.11 m, bearing = -20°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.11 m, bearing = 90°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.11 m, bearing = 180°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.2 m, bearing = -120°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.2 m, bearing = -20°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.2 m, bearing = 90°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="round trip (side = right, reach = 0.2 m, bearing = 180°) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="out of reach (reach = 0.039 m) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="out of reach (reach = 0.201 m) [direct]" classname="control/inverse-kinematics" time="0"/>
<testcase name="out of range [direct]" classname="control/inverse-kinematics" time="0"/>
</testsuite>
<testsuite name="control/joint-program" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="hand&apos;s height at the end [direct]" classname="control/joint-program" time="0"/>
<testcase name="each pose (when = 1.2 s) [direct]" classname="control/joint-program" time="0"/>
<testcase name="each pose (when = 2.4 s) [direct]" classname="control/joint-program" time="0"/>
<testcase name="each pose (when = 3.6 s) [direct]" classname="control/joint-program" time="0"/>
<testcase name="each pose (when = 4.8 s) [direct]" classname="control/joint-program" time="0"/>
<testcase name="start of the fourth move [direct]" classname="control/joint-program" time="0"/>
</testsuite>
<testsuite name="control/pid" tests="17" skipped="0" errors="0" failures="0" time="0">
<testcase name="response (P = 10, D = 0, I = 0) [direct]" classname="control/pid" time="0"/>
<testcase name="response (P = 10, D = 0, I = 5) [direct]" classname="control/pid" time="0"/>
<testcase name="response (P = 10, D = 1, I = 0) [direct]" classname="control/pid" time="0"/>
<testcase name="response (P = 10, D = 1, I = 5) [direct]" classname="control/pid" time="0"/>
<testcase name="response (P = 60, D = 0, I = 0) [direct]" classname="control/pid" time="0"/>
<testcase name="response (P = 60, D = 0, I = 5) [direct]" classname="control/pid" time="0"/>
<testcase name="response (P = 60, D = 1, I = 0) [direct]" classname="control/pid" time="0"/>
<testcase name="response (P = 60, D = 1, I = 5) [direct]" classname="control/pid" time="0"/>
<testcase name="damped response with P 10, I 5, D 1 [direct]" classname="control/pid" time="0"/>
<testcase name="low P sags more [direct]" classname="control/pid" time="0"/>
<testcase name="sag with P 10 [direct]" classname="control/pid" time="0"/>
<testcase name="less D overshoots more [direct]" classname="control/pid" time="0"/>
<testcase name="overshoot with D 0 [direct]" classname="control/pid" time="0"/>
<testcase name="I raises the overshoot [direct]" classname="control/pid" time="0"/>
<testcase name="error with P 60, I 5, D 1 [direct]" classname="control/pid" time="0"/>
<testcase name="sag with the integral at its limit [direct]" classname="control/pid" time="0"/>
<testcase name="undamped response to a step of 40° [direct]" classname="control/pid" time="0"/>
</testsuite>
<testsuite name="control/stop-before-wall" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="approach [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap at rest (throttle = 0.6, threshold = 0.1 m) [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap at rest (throttle = 0.6, threshold = 0.15 m) [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap at rest (throttle = 0.6, threshold = 0.25 m) [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap at rest (throttle = 1, threshold = 0.1 m) [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap at rest (throttle = 1, threshold = 0.15 m) [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap at rest (throttle = 1, threshold = 0.25 m) [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="2 cm crashes [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap with 12 cm [direct]" classname="control/stop-before-wall" time="0"/>
<testcase name="gap with 6 cm at 60 % throttle [direct]" classname="control/stop-before-wall" time="0"/>
</testsuite>
<testsuite name="dynamics/double-pendulum" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="path up to the horizon [direct]" classname="dynamics/double-pendulum" time="0"/>
<testcase name="distance up to the horizon [direct]" classname="dynamics/double-pendulum" time="0"/>
<testcase name="distance falls with the step [direct]" classname="dynamics/double-pendulum" time="0"/>
<testcase name="the stated horizon is the reference&apos;s [direct]" classname="dynamics/double-pendulum" time="0"/>
</testsuite>
<testsuite name="dynamics/iftomm-pendulum" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy error [direct]" classname="dynamics/iftomm-pendulum" time="0"/>
<testcase name="path [direct]" classname="dynamics/iftomm-pendulum" time="0"/>
</testsuite>
<testsuite name="dynamics/natural-frequencies" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="first mode [direct]" classname="dynamics/natural-frequencies" time="0"/>
<testcase name="second mode [direct]" classname="dynamics/natural-frequencies" time="0"/>
<testcase name="third mode [direct]" classname="dynamics/natural-frequencies" time="0"/>
</testsuite>
<testsuite name="dynamics/sudden-load" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="peak force [direct]" classname="dynamics/sudden-load" time="0"/>
<testcase name="path [direct]" classname="dynamics/sudden-load" time="0"/>
</testsuite>
<testsuite name="experiment/double-pendulum" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="angle of the first arm [direct]" classname="experiment/double-pendulum" time="0"/>
<testcase name="angle of the second arm [direct]" classname="experiment/double-pendulum" time="0"/>
</testsuite>
<testsuite name="experiment/single-pendulum" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="period from 1.610 rad [direct]" classname="experiment/single-pendulum" time="0"/>
<testcase name="period from 1.240 rad [direct]" classname="experiment/single-pendulum" time="0"/>
<testcase name="period from 0.996 rad [direct]" classname="experiment/single-pendulum" time="0"/>
<testcase name="period from 0.808 rad [direct]" classname="experiment/single-pendulum" time="0"/>
<testcase name="period from 0.657 rad [direct]" classname="experiment/single-pendulum" time="0"/>
<testcase name="period from 0.527 rad [direct]" classname="experiment/single-pendulum" time="0"/>
<testcase name="period from 0.407 rad [direct]" classname="experiment/single-pendulum" time="0"/>
<testcase name="period from 0.279 rad [direct]" classname="experiment/single-pendulum" time="0"/>
</testsuite>
<testsuite name="friction/long-rest" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="slip in all [direct]" classname="friction/long-rest" time="0"/>
<testcase name="creep [direct]" classname="friction/long-rest" time="0"/>
<testcase name="acceleration [direct]" classname="friction/long-rest" time="0"/>
</testsuite>
<testsuite name="friction/sled" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="acceleration at 28° [direct]" classname="friction/sled" time="0"/>
<testcase name="creep (slope = 21°) [direct]" classname="friction/sled" time="0"/>
<testcase name="creep (slope = 26°) [direct]" classname="friction/sled" time="0"/>
<testcase name="normal force [direct]" classname="friction/sled" time="0"/>
<testcase name="steepest slope [direct]" classname="friction/sled" time="0"/>
</testsuite>
<testsuite name="general/geared-pendulum" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="turn of the planet [direct]" classname="general/geared-pendulum" time="0"/>
<testcase name="torque on the sun [direct]" classname="general/geared-pendulum" time="0"/>
</testsuite>
<testsuite name="general/overloaded-jib" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="what breaks [direct]" classname="general/overloaded-jib" time="0"/>
<testcase name="moment in the joint [direct]" classname="general/overloaded-jib" time="0"/>
<testcase name="path [direct]" classname="general/overloaded-jib" time="0"/>
</testsuite>
<testsuite name="general/plank-on-a-ridge" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="general/plank-on-a-ridge" time="0"/>
<testcase name="turn of the wheel [direct]" classname="general/plank-on-a-ridge" time="0"/>
</testsuite>
<testsuite name="general/quick-return" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="general/quick-return" time="0"/>
<testcase name="reactions [direct]" classname="general/quick-return" time="0"/>
<testcase name="energy dissipated [direct]" classname="general/quick-return" time="0"/>
</testsuite>
<testsuite name="laws/actuator-returns" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="it stops dead [direct]" classname="laws/actuator-returns" time="0"/>
<testcase name="it eases home [direct]" classname="laws/actuator-returns" time="0"/>
<testcase name="it stops dead again [direct]" classname="laws/actuator-returns" time="0"/>
<testcase name="it does not rebound from its target, even for one substep [direct]" classname="laws/actuator-returns" time="0"/>
</testsuite>
<testsuite name="laws/backward-euler" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="the fall [classic]" classname="laws/backward-euler" time="0"/>
<testcase name="the fall [gauss-seidel]" classname="laws/backward-euler" time="0"/>
</testsuite>
<testsuite name="laws/bar-hits-corner" tests="14" skipped="0" errors="0" failures="0" time="0">
<testcase name="spin (turn = 0°, before = -0.2 m, after = 0.2 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="spin (turn = 0°, before = -0.2 m, after = 0 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="spin (turn = 0°, before = 0 m, after = 0.2 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="spin (turn = 0°, before = 0 m, after = 0 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="spin (turn = 125°, before = -0.2 m, after = 0.2 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="spin (turn = 125°, before = -0.2 m, after = 0 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="spin (turn = 125°, before = 0 m, after = 0.2 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="spin (turn = 125°, before = 0 m, after = 0 m) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="speed of the middle (turn = 0°) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="speed of the middle (turn = 125°) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="on a spike whose foot is far to the right (turn = 0°) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="on a spike whose foot is far to the right (turn = 125°) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="on a spike whose foot is far to the left (turn = 0°) [direct]" classname="laws/bar-hits-corner" time="0"/>
<testcase name="on a spike whose foot is far to the left (turn = 125°) [direct]" classname="laws/bar-hits-corner" time="0"/>
</testsuite>
<testsuite name="laws/bar-on-corners" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="it slows at the mean coefficient [direct]" classname="laws/bar-on-corners" time="0"/>
<testcase name="cut, it falls [direct]" classname="laws/bar-on-corners" time="0"/>
</testsuite>
<testsuite name="laws/breakaway" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="a node [direct]" classname="laws/breakaway" time="0"/>
<testcase name="a wheel [direct]" classname="laws/breakaway" time="0"/>
<testcase name="a bar on corners [direct]" classname="laws/breakaway" time="0"/>
<testcase name="under the limit it holds [direct]" classname="laws/breakaway" time="0"/>
<testcase name="a skid [direct]" classname="laws/breakaway" time="0"/>
</testsuite>
<testsuite name="laws/cable-damper" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="it rings down [direct]" classname="laws/cable-damper" time="0"/>
<testcase name="speed of the rebound [direct]" classname="laws/cable-damper" time="0"/>
</testsuite>
<testsuite name="laws/cut-mounts" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="a servo [direct]" classname="laws/cut-mounts" time="0"/>
<testcase name="a rigid joint [direct]" classname="laws/cut-mounts" time="0"/>
<testcase name="a motor [direct]" classname="laws/cut-mounts" time="0"/>
<testcase name="an engine [direct]" classname="laws/cut-mounts" time="0"/>
</testsuite>
<testsuite name="laws/droop-in-poses" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="the first pose [direct]" classname="laws/droop-in-poses" time="0"/>
<testcase name="the second pose [direct]" classname="laws/droop-in-poses" time="0"/>
<testcase name="its torque holds the load [direct]" classname="laws/droop-in-poses" time="0"/>
</testsuite>
<testsuite name="laws/engine-bench" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="over the step, and up to the cap [direct]" classname="laws/engine-bench" time="0"/>
<testcase name="braking down to idle [direct]" classname="laws/engine-bench" time="0"/>
<testcase name="reverse engages under 1 % of idle [direct]" classname="laws/engine-bench" time="0"/>
<testcase name="and not over it [direct]" classname="laws/engine-bench" time="0"/>
</testsuite>
<testsuite name="laws/first-hit" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="a node [direct]" classname="laws/first-hit" time="0"/>
<testcase name="a wheel [direct]" classname="laws/first-hit" time="0"/>
</testsuite>
<testsuite name="laws/floor-drops" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="its fall [direct]" classname="laws/floor-drops" time="0"/>
</testsuite>
<testsuite name="laws/glancing-wheel" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="the speed that it keeps (speed = 30 m/s, miss = 0.6) [direct]" classname="laws/glancing-wheel" time="0"/>
<testcase name="the speed that it keeps (speed = 30 m/s, miss = 0.9) [direct]" classname="laws/glancing-wheel" time="0"/>
<testcase name="the speed that it keeps (speed = 900 m/s, miss = 0.6) [direct]" classname="laws/glancing-wheel" time="0"/>
<testcase name="the speed that it keeps (speed = 900 m/s, miss = 0.9) [direct]" classname="laws/glancing-wheel" time="0"/>
<testcase name="the speed that it is turned aside with (speed = 30 m/s, miss = 0.6) [direct]" classname="laws/glancing-wheel" time="0"/>
<testcase name="the speed that it is turned aside with (speed = 30 m/s, miss = 0.9) [direct]" classname="laws/glancing-wheel" time="0"/>
<testcase name="the speed that it is turned aside with (speed = 900 m/s, miss = 0.6) [direct]" classname="laws/glancing-wheel" time="0"/>
<testcase name="the speed that it is turned aside with (speed = 900 m/s, miss = 0.9) [direct]" classname="laws/glancing-wheel" time="0"/>
</testsuite>
<testsuite name="laws/hinge-between-bodies" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="spring, damper and torque [direct]" classname="laws/hinge-between-bodies" time="0"/>
<testcase name="their reaction turns the base [direct]" classname="laws/hinge-between-bodies" time="0"/>
<testcase name="the stop [direct]" classname="laws/hinge-between-bodies" time="0"/>
<testcase name="after the stop they turn as one [direct]" classname="laws/hinge-between-bodies" time="0"/>
<testcase name="the motor&apos;s speed [direct]" classname="laws/hinge-between-bodies" time="0"/>
<testcase name="the motor&apos;s reaction [direct]" classname="laws/hinge-between-bodies" time="0"/>
</testsuite>
<testsuite name="laws/lifted-out" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="from a face [direct]" classname="laws/lifted-out" time="0"/>
<testcase name="from a corner [direct]" classname="laws/lifted-out" time="0"/>
<testcase name="from loose ends [direct]" classname="laws/lifted-out" time="0"/>
<testcase name="from where an outline closes [direct]" classname="laws/lifted-out" time="0"/>
</testsuite>
<testsuite name="laws/load-reversal" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="a push over its limit crushes it (push = 300 N) [direct]" classname="laws/load-reversal" time="0"/>
<testcase name="a push over its limit crushes it (push = 120 N) [direct]" classname="laws/load-reversal" time="0"/>
<testcase name="a push under its limit does not [direct]" classname="laws/load-reversal" time="0"/>
</testsuite>
<testsuite name="laws/material-dampers" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="balsa [direct]" classname="laws/material-dampers" time="0"/>
<testcase name="pine [direct]" classname="laws/material-dampers" time="0"/>
<testcase name="aluminium [direct]" classname="laws/material-dampers" time="0"/>
<testcase name="wire [direct]" classname="laws/material-dampers" time="0"/>
</testsuite>
<testsuite name="laws/near-miss" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="past its rear end, it misses (mirror = false) [direct]" classname="laws/near-miss" time="0"/>
<testcase name="past its rear end, it misses (mirror = true) [direct]" classname="laws/near-miss" time="0"/>
<testcase name="at its middle, it is stopped (mirror = false) [direct]" classname="laws/near-miss" time="0"/>
<testcase name="at its middle, it is stopped (mirror = true) [direct]" classname="laws/near-miss" time="0"/>
<testcase name="near its rear end, that end is stopped (mirror = false) [direct]" classname="laws/near-miss" time="0"/>
<testcase name="near its rear end, that end is stopped (mirror = true) [direct]" classname="laws/near-miss" time="0"/>
</testsuite>
<testsuite name="laws/no-squeeze" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="a node [direct]" classname="laws/no-squeeze" time="0"/>
<testcase name="a wheel [direct]" classname="laws/no-squeeze" time="0"/>
<testcase name="under the bottom [direct]" classname="laws/no-squeeze" time="0"/>
</testsuite>
<testsuite name="laws/orders" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="a hinge&apos;s torque [direct]" classname="laws/orders" time="0"/>
<testcase name="a slider&apos;s force [direct]" classname="laws/orders" time="0"/>
<testcase name="a governed wheel&apos;s throttle [direct]" classname="laws/orders" time="0"/>
<testcase name="an engine&apos;s pedal [direct]" classname="laws/orders" time="0"/>
<testcase name="an actuator&apos;s target [direct]" classname="laws/orders" time="0"/>
</testsuite>
<testsuite name="laws/pallet-start" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="towards the middle, from either side (built = 4°) [direct]" classname="laws/pallet-start" time="0"/>
<testcase name="towards the middle, from either side (built = -7°) [direct]" classname="laws/pallet-start" time="0"/>
<testcase name="from the middle [direct]" classname="laws/pallet-start" time="0"/>
<testcase name="from the middle, mirrored [direct]" classname="laws/pallet-start" time="0"/>
</testsuite>
<testsuite name="laws/rays" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="on the ledge [direct]" classname="laws/rays" time="0"/>
<testcase name="past its edge [direct]" classname="laws/rays" time="0"/>
<testcase name="on the floor [direct]" classname="laws/rays" time="0"/>
</testsuite>
<testsuite name="laws/roller-stops" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="it stops at the end [direct]" classname="laws/roller-stops" time="0"/>
<testcase name="the stop holds the push [direct]" classname="laws/roller-stops" time="0"/>
<testcase name="the other end holds a weight [direct]" classname="laws/roller-stops" time="0"/>
</testsuite>
<testsuite name="laws/servo-gains" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="step response [direct]" classname="laws/servo-gains" time="0"/>
<testcase name="with the members swapped, and the plate&apos;s nodes [direct]" classname="laws/servo-gains" time="0"/>
<testcase name="its torque in the first frame is the change in angular momentum [direct]" classname="laws/servo-gains" time="0"/>
</testsuite>
<testsuite name="laws/servo-integral" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="step response [direct]" classname="laws/servo-integral" time="0"/>
</testsuite>
<testsuite name="laws/servo-plan" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="planned move [direct]" classname="laws/servo-plan" time="0"/>
</testsuite>
<testsuite name="laws/settling" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="the cord&apos;s stretch [direct]" classname="laws/settling" time="0"/>
<testcase name="the actuator&apos;s length [direct]" classname="laws/settling" time="0"/>
<testcase name="the servo&apos;s spring holds the arm [direct]" classname="laws/settling" time="0"/>
</testsuite>
<testsuite name="laws/shift-table" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="the shift up (up = 300 rad/s) [direct]" classname="laws/shift-table" time="0"/>
<testcase name="the shift up (up = 300.69 rad/s) [direct]" classname="laws/shift-table" time="0"/>
<testcase name="the shift down [direct]" classname="laws/shift-table" time="0"/>
<testcase name="a manual shift waits out its interval [direct]" classname="laws/shift-table" time="0"/>
</testsuite>
<testsuite name="laws/slider-between-bodies" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="its place on the line [direct]" classname="laws/slider-between-bodies" time="0"/>
<testcase name="its speed along the line [direct]" classname="laws/slider-between-bodies" time="0"/>
<testcase name="the carriage turns with the table [direct]" classname="laws/slider-between-bodies" time="0"/>
<testcase name="the torque on the carriage [direct]" classname="laws/slider-between-bodies" time="0"/>
</testsuite>
<testsuite name="laws/tooth-forces" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="the teeth cross the backlash [direct]" classname="laws/tooth-forces" time="0"/>
<testcase name="the torque on the wheel [direct]" classname="laws/tooth-forces" time="0"/>
<testcase name="the pins carry the tooth force [direct]" classname="laws/tooth-forces" time="0"/>
<testcase name="a carrier keeps it from the pin [direct]" classname="laws/tooth-forces" time="0"/>
</testsuite>
<testsuite name="laws/tumbling-body" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="the centre flies straight [classic]" classname="laws/tumbling-body" time="0"/>
<testcase name="at its own speed [classic]" classname="laws/tumbling-body" time="0"/>
<testcase name="the spin that a torque gives [classic]" classname="laws/tumbling-body" time="0"/>
<testcase name="the spin that a torque gives [direct]" classname="laws/tumbling-body" time="0"/>
<testcase name="spin alone moves no centre [direct]" classname="laws/tumbling-body" time="0"/>
</testsuite>
<testsuite name="laws/weaker-member" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="just under the limit, all hold [direct]" classname="laws/weaker-member" time="0"/>
<testcase name="just over it, the weak ones break [direct]" classname="laws/weaker-member" time="0"/>
<testcase name="in one frame, the worst is listed first [direct]" classname="laws/weaker-member" time="0"/>
<testcase name="each joint&apos;s column says whether it broke [direct]" classname="laws/weaker-member" time="0"/>
<testcase name="the moment that holds a load [direct]" classname="laws/weaker-member" time="0"/>
<testcase name="pine holds just under its limit [direct]" classname="laws/weaker-member" time="0"/>
<testcase name="so does an aluminium tube [direct]" classname="laws/weaker-member" time="0"/>
</testsuite>
<testsuite name="ledger/breakage" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy that goes with the cable [direct]" classname="ledger/breakage" time="0"/>
<testcase name="speed that is left [direct]" classname="ledger/breakage" time="0"/>
<testcase name="the least limit that holds the peak [direct]" classname="ledger/breakage" time="0"/>
<testcase name="the least limit that holds the mean [direct]" classname="ledger/breakage" time="0"/>
</testsuite>
<testsuite name="ledger/drag" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="taken by the world&apos;s drag (drag = 0.5 1/s) [direct]" classname="ledger/drag" time="0"/>
<testcase name="taken by the world&apos;s drag (drag = 2 1/s) [direct]" classname="ledger/drag" time="0"/>
<testcase name="taken by the air [direct]" classname="ledger/drag" time="0"/>
</testsuite>
<testsuite name="ledger/gravity-ramp" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="work of the ramp [direct]" classname="ledger/gravity-ramp" time="0"/>
<testcase name="nothing is dissipated [direct]" classname="ledger/gravity-ramp" time="0"/>
<testcase name="the scheme&apos;s error, as a share of the work [direct]" classname="ledger/gravity-ramp" time="0"/>
</testsuite>
<testsuite name="ledger/landing" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy taken by the impact (height = 0.9 m) [direct]" classname="ledger/landing" time="0"/>
<testcase name="energy taken by the impact (height = 1 m) [direct]" classname="ledger/landing" time="0"/>
<testcase name="energy taken by the impact (height = 2 m) [direct]" classname="ledger/landing" time="0"/>
<testcase name="the scheme&apos;s error, as a share of it [direct]" classname="ledger/landing" time="0"/>
<testcase name="gravity and the ground do no work [direct]" classname="ledger/landing" time="0"/>
</testsuite>
<testsuite name="ledger/motor" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="work of the motor [direct]" classname="ledger/motor" time="0"/>
<testcase name="heat in the damper and the brake [direct]" classname="ledger/motor" time="0"/>
<testcase name="the scheme&apos;s error, as a share of the work [direct]" classname="ledger/motor" time="0"/>
</testsuite>
<testsuite name="ledger/oscillator" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="heat in the damper (zeta = 0.02) [direct]" classname="ledger/oscillator" time="0"/>
<testcase name="heat in the damper (zeta = 0.1) [direct]" classname="ledger/oscillator" time="0"/>
<testcase name="heat in the damper (zeta = 0.5) [direct]" classname="ledger/oscillator" time="0"/>
<testcase name="nothing is dissipated without it [direct]" classname="ledger/oscillator" time="0"/>
<testcase name="the rate at which BDF2 loses energy [direct]" classname="ledger/oscillator" time="0"/>
</testsuite>
<testsuite name="ledger/rebound" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="dissipated (substeps = 1) [direct]" classname="ledger/rebound" time="0"/>
<testcase name="dissipated (substeps = 2) [direct]" classname="ledger/rebound" time="0"/>
<testcase name="dissipated (substeps = 5) [direct]" classname="ledger/rebound" time="0"/>
<testcase name="dissipated (substeps = 20) [direct]" classname="ledger/rebound" time="0"/>
<testcase name="dissipated (substeps = 1000) [direct]" classname="ledger/rebound" time="0"/>
<testcase name="dissipated, when it lands within a substep (speed = 4.5 m/s) [direct]" classname="ledger/rebound" time="0"/>
<testcase name="dissipated, when it lands within a substep (speed = 4.9 m/s) [direct]" classname="ledger/rebound" time="0"/>
</testsuite>
<testsuite name="ledger/sliding-block" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="work of the push [direct]" classname="ledger/sliding-block" time="0"/>
<testcase name="heat of friction [direct]" classname="ledger/sliding-block" time="0"/>
<testcase name="the scheme&apos;s error, as a share of the work [direct]" classname="ledger/sliding-block" time="0"/>
</testsuite>
<testsuite name="load-test/bridges" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="utilization at the peak load (truss = pratt, panel = 0.1) [direct]" classname="load-test/bridges" time="0"/>
<testcase name="utilization at the peak load (truss = pratt, panel = 0.25) [direct]" classname="load-test/bridges" time="0"/>
<testcase name="utilization at the peak load (truss = howe, panel = 0.1) [direct]" classname="load-test/bridges" time="0"/>
<testcase name="utilization at the peak load (truss = howe, panel = 0.25) [direct]" classname="load-test/bridges" time="0"/>
</testsuite>
<testsuite name="load-test/cranes" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="utilization at the peak load (tie = wire, reach = 0.06) [direct]" classname="load-test/cranes" time="0"/>
<testcase name="utilization at the peak load (tie = wire, reach = 0.3) [direct]" classname="load-test/cranes" time="0"/>
<testcase name="utilization at the peak load (tie = pine, reach = 0.06) [direct]" classname="load-test/cranes" time="0"/>
<testcase name="utilization at the peak load (tie = pine, reach = 0.3) [direct]" classname="load-test/cranes" time="0"/>
</testsuite>
<testsuite name="machines/actuator" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="lifts 3 kg [direct]" classname="machines/actuator" time="0"/>
<testcase name="force while it holds 3 kg [direct]" classname="machines/actuator" time="0"/>
<testcase name="6 kg drives it back [direct]" classname="machines/actuator" time="0"/>
<testcase name="force while it is driven back [direct]" classname="machines/actuator" time="0"/>
<testcase name="force while it is driven back, to the end [direct]" classname="machines/actuator" time="0"/>
<testcase name="force on the stop (height = 0.2 m) [direct]" classname="machines/actuator" time="0"/>
<testcase name="force on the stop (height = -0.2 m) [direct]" classname="machines/actuator" time="0"/>
<testcase name="driven back to either stop (height = 0.2 m) [direct]" classname="machines/actuator" time="0"/>
<testcase name="driven back to either stop (height = -0.2 m) [direct]" classname="machines/actuator" time="0"/>
<testcase name="ends of the stroke (target = 0.05 m) [direct]" classname="machines/actuator" time="0"/>
<testcase name="ends of the stroke (target = 0.4 m) [direct]" classname="machines/actuator" time="0"/>
<testcase name="heaviest load [direct]" classname="machines/actuator" time="0"/>
</testsuite>
<testsuite name="machines/cart" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="spin-up (slope = 0°) [direct]" classname="machines/cart" time="0"/>
<testcase name="spin-up (slope = 15°) [direct]" classname="machines/cart" time="0"/>
<testcase name="speed on a slope (slope = -15°) [direct]" classname="machines/cart" time="0"/>
<testcase name="speed on a slope (slope = -5°) [direct]" classname="machines/cart" time="0"/>
<testcase name="speed on a slope (slope = 5°) [direct]" classname="machines/cart" time="0"/>
<testcase name="speed on a slope (slope = 15°) [direct]" classname="machines/cart" time="0"/>
<testcase name="top speed [direct]" classname="machines/cart" time="0"/>
<testcase name="mirrored [direct]" classname="machines/cart" time="0"/>
<testcase name="in another order [direct]" classname="machines/cart" time="0"/>
<testcase name="far from the origin [direct]" classname="machines/cart" time="0"/>
</testsuite>
<testsuite name="machines/crest" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="clearance, grounded [direct]" classname="machines/crest" time="0"/>
<testcase name="least clearance (slope = 4°) [direct]" classname="machines/crest" time="0"/>
<testcase name="least clearance (slope = 8°) [direct]" classname="machines/crest" time="0"/>
<testcase name="least clearance (slope = 12°) [direct]" classname="machines/crest" time="0"/>
<testcase name="slope at which it grounds [direct]" classname="machines/crest" time="0"/>
<testcase name="wheels stay out of the ground [direct]" classname="machines/crest" time="0"/>
</testsuite>
<testsuite name="machines/determinism" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="state hashes [direct]" classname="machines/determinism" time="0"/>
<testcase name="the cart&apos;s speed [direct]" classname="machines/determinism" time="0"/>
</testsuite>
<testsuite name="machines/hill" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="steepest slope, two motors (load = 0.2 kg) [direct]" classname="machines/hill" time="0"/>
<testcase name="steepest slope, two motors (load = 0.3 kg) [direct]" classname="machines/hill" time="0"/>
<testcase name="steepest slope, two motors (load = 1.2 kg) [direct]" classname="machines/hill" time="0"/>
<testcase name="steepest slope, two motors (load = 2 kg) [direct]" classname="machines/hill" time="0"/>
<testcase name="all-wheel drive climbs [direct]" classname="machines/hill" time="0"/>
<testcase name="rear-wheel drive does not [direct]" classname="machines/hill" time="0"/>
<testcase name="steepest slope, rear drive [direct]" classname="machines/hill" time="0"/>
<testcase name="steepest slope, front drive [direct]" classname="machines/hill" time="0"/>
</testsuite>
<testsuite name="machines/momentum" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="angular momentum [direct]" classname="machines/momentum" time="0"/>
<testcase name="momentum along x [direct]" classname="machines/momentum" time="0"/>
<testcase name="momentum along y [direct]" classname="machines/momentum" time="0"/>
<testcase name="the motor runs against the chassis [direct]" classname="machines/momentum" time="0"/>
<testcase name="its error falls with the step [direct]" classname="machines/momentum" time="0"/>
</testsuite>
<testsuite name="machines/motor" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="spin-up (throttle = 1) [direct]" classname="machines/motor" time="0"/>
<testcase name="spin-up (throttle = -0.4) [direct]" classname="machines/motor" time="0"/>
<testcase name="angle over ten turns [direct]" classname="machines/motor" time="0"/>
</testsuite>
<testsuite name="machines/motor-extremes" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="spin after a second (speed = 1e-7 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin after a second (speed = 0.0001 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin after a second (speed = 0.1 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin after a second (speed = 100 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin after a second (speed = 100000 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin-up (speed = 1e-7 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin-up (speed = 0.0001 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin-up (speed = 0.1 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin-up (speed = 100 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
<testcase name="spin-up (speed = 100000 rad/s) [direct]" classname="machines/motor-extremes" time="0"/>
</testsuite>
<testsuite name="machines/rigid-joint" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="moment at the middle [direct]" classname="machines/rigid-joint" time="0"/>
<testcase name="breaking moment, balsa [direct]" classname="machines/rigid-joint" time="0"/>
<testcase name="breaking moment, pine [direct]" classname="machines/rigid-joint" time="0"/>
<testcase name="breaking moment, aluminium [direct]" classname="machines/rigid-joint" time="0"/>
<testcase name="mode [direct]" classname="machines/rigid-joint" time="0"/>
<testcase name="the root breaks [direct]" classname="machines/rigid-joint" time="0"/>
</testsuite>
<testsuite name="machines/servo-load" tests="14" skipped="0" errors="0" failures="0" time="0">
<testcase name="angle at rest (load = 0.04 kg) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="angle at rest (load = 0.08 kg) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="angle at rest (load = 0.12 kg) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="angle at rest (load = 0.175 kg) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="angle at rest (load = 0.185 kg) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="angle at rest (load = 0.22 kg) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="angle at rest (load = 0.26 kg) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="droop under 160 g [direct]" classname="machines/servo-load" time="0"/>
<testcase name="sinking under 200 g [direct]" classname="machines/servo-load" time="0"/>
<testcase name="torque under 200 g [direct]" classname="machines/servo-load" time="0"/>
<testcase name="load that saturates it [direct]" classname="machines/servo-load" time="0"/>
<testcase name="standard servo&apos;s droop under 800 g [direct]" classname="machines/servo-load" time="0"/>
<testcase name="weight on the supports (servo = micro) [direct]" classname="machines/servo-load" time="0"/>
<testcase name="weight on the supports (servo = standard) [direct]" classname="machines/servo-load" time="0"/>
</testsuite>
<testsuite name="machines/servo-move" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="unloaded move [direct]" classname="machines/servo-move" time="0"/>
<testcase name="time to arrive [direct]" classname="machines/servo-move" time="0"/>
<testcase name="share of top speed (servo = micro, rate = 60) [direct]" classname="machines/servo-move" time="0"/>
<testcase name="share of top speed (servo = micro, rate = 600) [direct]" classname="machines/servo-move" time="0"/>
<testcase name="share of top speed (servo = standard, rate = 60) [direct]" classname="machines/servo-move" time="0"/>
<testcase name="share of top speed (servo = standard, rate = 600) [direct]" classname="machines/servo-move" time="0"/>
<testcase name="micro servo lifts 50 g [direct]" classname="machines/servo-move" time="0"/>
<testcase name="standard servo lifts 500 g [direct]" classname="machines/servo-move" time="0"/>
</testsuite>
<testsuite name="machines/servo-wrap" tests="15" skipped="0" errors="0" failures="0" time="0">
<testcase name="from 170° to 190° (turn = 0°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="from 170° to 190° (turn = 180°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="torque as from 0° to 20° [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="first target (turn = 0°, first = -179°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="first target (turn = 0°, first = 135°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="first target (turn = 0°, first = 179°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="first target (turn = 180°, first = -179°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="first target (turn = 180°, first = 135°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="first target (turn = 180°, first = 179°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="from 179° to −179°, the long way (turn = 0°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="from 179° to −179°, the long way (turn = 180°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="torque when turned by 180° (first = -179°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="torque when turned by 180° (first = 135°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="torque when turned by 180° (first = 170°) [direct]" classname="machines/servo-wrap" time="0"/>
<testcase name="torque when turned by 180° (first = 179°) [direct]" classname="machines/servo-wrap" time="0"/>
</testsuite>
<testsuite name="missions/braced-square" tests="15" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/braced-square" time="0"/>
<testcase name="balsa strut: verdict [direct]" classname="missions/braced-square" time="0"/>
<testcase name="balsa strut: sag at the tip [direct]" classname="missions/braced-square" time="0"/>
<testcase name="balsa strut: utilization at the peak load [direct]" classname="missions/braced-square" time="0"/>
<testcase name="balsa tie: verdict [direct]" classname="missions/braced-square" time="0"/>
<testcase name="balsa tie: sag at the tip [direct]" classname="missions/braced-square" time="0"/>
<testcase name="balsa tie: peak load ÷ own weight [direct]" classname="missions/braced-square" time="0"/>
<testcase name="balsa tie: utilization at the peak load [direct]" classname="missions/braced-square" time="0"/>
<testcase name="wire tie: verdict [direct]" classname="missions/braced-square" time="0"/>
<testcase name="wire tie: sag at the tip [direct]" classname="missions/braced-square" time="0"/>
<testcase name="wire tie: peak load ÷ own weight [direct]" classname="missions/braced-square" time="0"/>
<testcase name="wire tie: utilization at the peak load [direct]" classname="missions/braced-square" time="0"/>
<testcase name="wire on the diagonal that shortens: verdict [direct]" classname="missions/braced-square" time="0"/>
<testcase name="a second bottom member: verdict [direct]" classname="missions/braced-square" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/braced-square" time="0"/>
</testsuite>
<testsuite name="missions/counterweight" tests="13" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/counterweight" time="0"/>
<testcase name="450 g, which balances: verdict [direct]" classname="missions/counterweight" time="0"/>
<testcase name="450 g, which balances: distance from 30°, from 2.5 s on [direct]" classname="missions/counterweight" time="0"/>
<testcase name="370 g: verdict [direct]" classname="missions/counterweight" time="0"/>
<testcase name="370 g: distance from 30°, from 2.5 s on [direct]" classname="missions/counterweight" time="0"/>
<testcase name="370 g: own weight [direct]" classname="missions/counterweight" time="0"/>
<testcase name="310 g: verdict [direct]" classname="missions/counterweight" time="0"/>
<testcase name="310 g: distance from 30°, from 2.5 s on [direct]" classname="missions/counterweight" time="0"/>
<testcase name="310 g: own weight [direct]" classname="missions/counterweight" time="0"/>
<testcase name="200 g: verdict [direct]" classname="missions/counterweight" time="0"/>
<testcase name="200 g: what the drive would need [direct]" classname="missions/counterweight" time="0"/>
<testcase name="as much as there is: verdict [direct]" classname="missions/counterweight" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/counterweight" time="0"/>
</testsuite>
<testsuite name="missions/diagonals" tests="16" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/diagonals" time="0"/>
<testcase name="wires both ways: verdict [direct]" classname="missions/diagonals" time="0"/>
<testcase name="wires both ways: sag at the middle [direct]" classname="missions/diagonals" time="0"/>
<testcase name="wires both ways: utilization at the peak load [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Howe in balsa: verdict [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Howe in balsa: sag at the middle [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Howe in balsa: parts added [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Howe in balsa: utilization at the peak load [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Pratt in wire: verdict [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Pratt in wire: sag at the middle [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Pratt in wire: parts added [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Pratt in wire: own weight [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Pratt in wire: utilization at the peak load [direct]" classname="missions/diagonals" time="0"/>
<testcase name="Howe in wire: verdict [direct]" classname="missions/diagonals" time="0"/>
<testcase name="one panel braced: verdict [direct]" classname="missions/diagonals" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/diagonals" time="0"/>
</testsuite>
<testsuite name="missions/heavy-arm" tests="13" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="unfinished: what the drive would need [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a standard servo beside it: verdict [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a standard servo beside it: lowest height from 2 s on [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a standard servo in its place: verdict [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a standard servo in its place: lowest height from 2 s on [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a standard servo in its place: own weight [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="two micro servos: verdict [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="two micro servos: lowest height from 2 s on [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="two micro servos: own weight [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a higher target: verdict [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a second servo with no target: verdict [direct]" classname="missions/heavy-arm" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/heavy-arm" time="0"/>
</testsuite>
<testsuite name="missions/hill-climb" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive: verdict [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive: height at the end [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive, with the back at full throttle: verdict [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive, with the back at full throttle: height at the end [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive, with the back at full throttle: time to a height of 30 cm [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive at full throttle: verdict [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive at full throttle: height at the end [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive at full throttle: time to a height of 30 cm [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="more throttle on the back wheel: verdict [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="all-wheel drive, gently: verdict [direct]" classname="missions/hill-climb" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/hill-climb" time="0"/>
</testsuite>
<testsuite name="missions/joint-program" tests="19" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 1.2 s: verdict [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 1.2 s: time at a [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 1.2 s: time at b, after a [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 1.2 s: distance from c at the end [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.7 s: verdict [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.7 s: time at a [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.7 s: time at b, after a [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.7 s: distance from c at the end [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.7 s: time to stay at c [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.4 s: verdict [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.4 s: time at a [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.4 s: time at b, after a [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.4 s: distance from c at the end [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.4 s: time to stay at c [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a pose every 0.25 s: verdict [direct]" classname="missions/joint-program" time="0"/>
<testcase name="B before A: verdict [direct]" classname="missions/joint-program" time="0"/>
<testcase name="the elbow&apos;s angle taken from the ground: verdict [direct]" classname="missions/joint-program" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/joint-program" time="0"/>
</testsuite>
<testsuite name="missions/leverage" tests="15" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/leverage" time="0"/>
<testcase name="unfinished: what the drive would need [direct]" classname="missions/leverage" time="0"/>
<testcase name="a second actuator: verdict [direct]" classname="missions/leverage" time="0"/>
<testcase name="a second actuator: height of the load at the end [direct]" classname="missions/leverage" time="0"/>
<testcase name="at the end of the beam: verdict [direct]" classname="missions/leverage" time="0"/>
<testcase name="at the end of the beam: height of the load at the end [direct]" classname="missions/leverage" time="0"/>
<testcase name="at the end of the beam: parts added [direct]" classname="missions/leverage" time="0"/>
<testcase name="just beyond the load: verdict [direct]" classname="missions/leverage" time="0"/>
<testcase name="just beyond the load: height of the load at the end [direct]" classname="missions/leverage" time="0"/>
<testcase name="just beyond the load: parts added [direct]" classname="missions/leverage" time="0"/>
<testcase name="just beyond the load: time to a height of 2 cm [direct]" classname="missions/leverage" time="0"/>
<testcase name="at a slant under the load: verdict [direct]" classname="missions/leverage" time="0"/>
<testcase name="at a slant under the load: what the drive would need [direct]" classname="missions/leverage" time="0"/>
<testcase name="good leverage and too short a stroke: verdict [direct]" classname="missions/leverage" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/leverage" time="0"/>
</testsuite>
<testsuite name="missions/lifeline" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/lifeline" time="0"/>
<testcase name="pine hanger: verdict [direct]" classname="missions/lifeline" time="0"/>
<testcase name="pine hanger: movement of the lamp [direct]" classname="missions/lifeline" time="0"/>
<testcase name="balsa hanger: verdict [direct]" classname="missions/lifeline" time="0"/>
<testcase name="balsa hanger: movement of the lamp [direct]" classname="missions/lifeline" time="0"/>
<testcase name="balsa hanger: own weight [direct]" classname="missions/lifeline" time="0"/>
<testcase name="two wires in a V: verdict [direct]" classname="missions/lifeline" time="0"/>
<testcase name="two wires in a V: movement of the lamp [direct]" classname="missions/lifeline" time="0"/>
<testcase name="two wires in a V: own weight [direct]" classname="missions/lifeline" time="0"/>
<testcase name="one more wire, which statics approves: verdict [direct]" classname="missions/lifeline" time="0"/>
<testcase name="a hanger to one side: verdict [direct]" classname="missions/lifeline" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/lifeline" time="0"/>
</testsuite>
<testsuite name="missions/reach" tests="13" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/reach" time="0"/>
<testcase name="elbow up: verdict [direct]" classname="missions/reach" time="0"/>
<testcase name="elbow up: distance from the goal, from 1.5 s on [direct]" classname="missions/reach" time="0"/>
<testcase name="a micro servo at the elbow: verdict [direct]" classname="missions/reach" time="0"/>
<testcase name="a micro servo at the elbow: distance from the goal, from 1.5 s on [direct]" classname="missions/reach" time="0"/>
<testcase name="a micro servo at the elbow: own weight [direct]" classname="missions/reach" time="0"/>
<testcase name="two micro servos, aimed high: verdict [direct]" classname="missions/reach" time="0"/>
<testcase name="two micro servos, aimed high: distance from the goal, from 1.5 s on [direct]" classname="missions/reach" time="0"/>
<testcase name="two micro servos, aimed high: own weight [direct]" classname="missions/reach" time="0"/>
<testcase name="elbow down: verdict [direct]" classname="missions/reach" time="0"/>
<testcase name="the point in centimetres, with no unit: verdict [direct]" classname="missions/reach" time="0"/>
<testcase name="two micro servos, aimed at the point: verdict [direct]" classname="missions/reach" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/reach" time="0"/>
</testsuite>
<testsuite name="missions/short-bridge" tests="14" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="pine truss above: verdict [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="pine truss above: sag at the middle [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="balsa truss above: verdict [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="balsa truss above: sag at the middle [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="balsa truss above: own weight [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="balsa truss above: utilization at the peak load [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="wire truss below: verdict [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="wire truss below: sag at the middle [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="wire truss below: own weight [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="wire truss below: utilization at the peak load [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="wires above: verdict [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="a low balsa truss, to save weight: verdict [direct]" classname="missions/short-bridge" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/short-bridge" time="0"/>
</testsuite>
<testsuite name="missions/slender-column" tests="16" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/slender-column" time="0"/>
<testcase name="four sticks side by side: verdict [direct]" classname="missions/slender-column" time="0"/>
<testcase name="four sticks side by side: sinking of the top [direct]" classname="missions/slender-column" time="0"/>
<testcase name="four sticks side by side: utilization at the peak load [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the floor: verdict [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the floor: sinking of the top [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the floor: peak load ÷ own weight [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the floor: utilization at the peak load [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the wall: verdict [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the wall: sinking of the top [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the wall: peak load ÷ own weight [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced from the wall: utilization at the peak load [direct]" classname="missions/slender-column" time="0"/>
<testcase name="two halves with no brace: verdict [direct]" classname="missions/slender-column" time="0"/>
<testcase name="braced too low: verdict [direct]" classname="missions/slender-column" time="0"/>
<testcase name="two sticks side by side: verdict [direct]" classname="missions/slender-column" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/slender-column" time="0"/>
</testsuite>
<testsuite name="missions/stop-at-wall" tests="15" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="6 cm at 60 %: verdict [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="6 cm at 60 %: sensor reading at the end [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="6 cm at 60 %: speed at the end [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="9 cm at 80 %: verdict [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="9 cm at 80 %: sensor reading at the end [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="9 cm at 80 %: speed at the end [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="9 cm at 80 %: time to park [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="12 cm at full throttle: verdict [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="12 cm at full throttle: sensor reading at the end [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="12 cm at full throttle: speed at the end [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="12 cm at full throttle: time to park [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="5 cm, which leaves no room to brake: verdict [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="30 cm, to be safe: verdict [direct]" classname="missions/stop-at-wall" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/stop-at-wall" time="0"/>
</testsuite>
<testsuite name="missions/top-heavy" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="ballast on the front: verdict [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="ballast on the front: distance driven [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a third wheel behind: verdict [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a third wheel behind: distance driven [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a third wheel behind: own weight [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a skid behind: verdict [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a skid behind: distance driven [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a skid behind: own weight [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a skid on one member: verdict [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="too little ballast: verdict [direct]" classname="missions/top-heavy" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/top-heavy" time="0"/>
</testsuite>
<testsuite name="missions/tune-pid" tests="16" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 10, I 2, D 1: verdict [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 10, I 2, D 1: error from 2.5 s on [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 10, I 2, D 1: overshoot [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 2: verdict [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 2: error from 2.5 s on [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 2: overshoot [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 2: time to stay within 0.5° [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 1: verdict [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 1: error from 2.5 s on [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 1: overshoot [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 30, I 0.1, D 1: time to stay within 0.5° [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="more P alone: verdict [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="no damping: verdict [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="P 60, I 5, D 1, whose integral winds up: verdict [direct]" classname="missions/tune-pid" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/tune-pid" time="0"/>
</testsuite>
<testsuite name="missions/wall-crane" tests="14" skipped="0" errors="0" failures="0" time="0">
<testcase name="unfinished: verdict [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="balsa boom on a wire: verdict [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="balsa boom on a wire: sag at the hook [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="balsa boom on a wire: utilization at the peak load [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="pine boom on a wire: verdict [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="pine boom on a wire: sag at the hook [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="pine boom on a wire: peak load ÷ own weight [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="pine boom on a wire: utilization at the peak load [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="pine boom on two wires: verdict [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="pine boom on two wires: sag at the hook [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="pine boom on two wires: peak load ÷ own weight [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="the shorter wire: verdict [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="all in wire: verdict [direct]" classname="missions/wall-crane" time="0"/>
<testcase name="a better solution earns more stars [direct]" classname="missions/wall-crane" time="0"/>
</testsuite>
<testsuite name="motion/free-flight" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="parabola [direct]" classname="motion/free-flight" time="0"/>
<testcase name="velocity with drag [direct]" classname="motion/free-flight" time="0"/>
<testcase name="very slow [direct]" classname="motion/free-flight" time="0"/>
<testcase name="very fast [direct]" classname="motion/free-flight" time="0"/>
</testsuite>
<testsuite name="motion/heavy-chain" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy throughout (load = 2000 kg) [direct]" classname="motion/heavy-chain" time="0"/>
<testcase name="energy throughout (load = 40 kg) [direct]" classname="motion/heavy-chain" time="0"/>
<testcase name="energy throughout (load = 2 kg) [direct]" classname="motion/heavy-chain" time="0"/>
<testcase name="energy kept (load = 2000 kg) [direct]" classname="motion/heavy-chain" time="0"/>
<testcase name="energy kept (load = 40 kg) [direct]" classname="motion/heavy-chain" time="0"/>
<testcase name="energy kept (load = 2 kg) [direct]" classname="motion/heavy-chain" time="0"/>
</testsuite>
<testsuite name="motion/material-damping" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="balsa [direct]" classname="motion/material-damping" time="0"/>
<testcase name="pine [direct]" classname="motion/material-damping" time="0"/>
<testcase name="aluminium [direct]" classname="motion/material-damping" time="0"/>
<testcase name="wire [direct]" classname="motion/material-damping" time="0"/>
</testsuite>
<testsuite name="motion/oscillator" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="with the member&apos;s damping [direct]" classname="motion/oscillator" time="0"/>
<testcase name="with drag [direct]" classname="motion/oscillator" time="0"/>
<testcase name="undamped period [direct]" classname="motion/oscillator" time="0"/>
</testsuite>
<testsuite name="motion/pendulum" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="motion/pendulum" time="0"/>
<testcase name="period [direct]" classname="motion/pendulum" time="0"/>
<testcase name="energy kept [direct]" classname="motion/pendulum" time="0"/>
<testcase name="energy kept [classic]" classname="motion/pendulum" time="0"/>
<testcase name="period at 27 cm [direct]" classname="motion/pendulum" time="0"/>
</testsuite>
<testsuite name="motion/pendulum-amplitudes" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="period (amplitude = 5°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period (amplitude = 20°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period (amplitude = 45°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period (amplitude = 60°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period (amplitude = 90°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period (amplitude = 120°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period near the top (amplitude = 140°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period near the top (amplitude = 150°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period near the top (amplitude = 160°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
<testcase name="period near the top (amplitude = 170°) [direct]" classname="motion/pendulum-amplitudes" time="0"/>
</testsuite>
<testsuite name="motion/pendulum-cut" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="speed [direct]" classname="motion/pendulum-cut" time="0"/>
<testcase name="height [direct]" classname="motion/pendulum-cut" time="0"/>
<testcase name="speed follows the drop [direct]" classname="motion/pendulum-cut" time="0"/>
<testcase name="speed along the rope [direct]" classname="motion/pendulum-cut" time="0"/>
<testcase name="parabola [direct]" classname="motion/pendulum-cut" time="0"/>
<testcase name="fall after the cut [direct]" classname="motion/pendulum-cut" time="0"/>
</testsuite>
<testsuite name="multibody/andrews" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="error as the step shrinks [direct]" classname="multibody/andrews" time="0"/>
<testcase name="second order [direct]" classname="multibody/andrews" time="0"/>
<testcase name="turn of OF [direct]" classname="multibody/andrews" time="0"/>
<testcase name="turn of FE [direct]" classname="multibody/andrews" time="0"/>
<testcase name="turn of BED [direct]" classname="multibody/andrews" time="0"/>
<testcase name="turn of EG [direct]" classname="multibody/andrews" time="0"/>
<testcase name="turn of AG [direct]" classname="multibody/andrews" time="0"/>
<testcase name="turn of EH [direct]" classname="multibody/andrews" time="0"/>
<testcase name="turn of AH [direct]" classname="multibody/andrews" time="0"/>
<testcase name="speed of the crank [direct]" classname="multibody/andrews" time="0"/>
</testsuite>
<testsuite name="multibody/compound-pendulum" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="angle [direct]" classname="multibody/compound-pendulum" time="0"/>
<testcase name="period (amplitude = 5°) [direct]" classname="multibody/compound-pendulum" time="0"/>
<testcase name="period (amplitude = 40°) [direct]" classname="multibody/compound-pendulum" time="0"/>
<testcase name="period (amplitude = 90°) [direct]" classname="multibody/compound-pendulum" time="0"/>
<testcase name="path of the centre [direct]" classname="multibody/compound-pendulum" time="0"/>
</testsuite>
<testsuite name="multibody/double-four-bar" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="path of the first top [direct]" classname="multibody/double-four-bar" time="0"/>
<testcase name="energy [direct]" classname="multibody/double-four-bar" time="0"/>
<testcase name="distance from the benchmark&apos;s end point [direct]" classname="multibody/double-four-bar" time="0"/>
<testcase name="height of the last top [direct]" classname="multibody/double-four-bar" time="0"/>
<testcase name="path at a sixteenth of the step [direct]" classname="multibody/double-four-bar" time="0"/>
</testsuite>
<testsuite name="multibody/forty-four-bars" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="path of the first top [direct]" classname="multibody/forty-four-bars" time="0"/>
<testcase name="height of the last top [direct]" classname="multibody/forty-four-bars" time="0"/>
<testcase name="energy [direct]" classname="multibody/forty-four-bars" time="0"/>
</testsuite>
<testsuite name="multibody/inverted-pendulum" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="growth rate [direct]" classname="multibody/inverted-pendulum" time="0"/>
<testcase name="fall to the stop [direct]" classname="multibody/inverted-pendulum" time="0"/>
<testcase name="torque on the stop [direct]" classname="multibody/inverted-pendulum" time="0"/>
<testcase name="perfect balance lasts [direct]" classname="multibody/inverted-pendulum" time="0"/>
</testsuite>
<testsuite name="multibody/speed-motor" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="torque at steady speed [direct]" classname="multibody/speed-motor" time="0"/>
<testcase name="speed after one frame at the torque limit [direct]" classname="multibody/speed-motor" time="0"/>
<testcase name="speed after reversing [direct]" classname="multibody/speed-motor" time="0"/>
<testcase name="least torque that lifts it [direct]" classname="multibody/speed-motor" time="0"/>
</testsuite>
<testsuite name="multibody/torsion" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="angle (damping = 0.2 m^2*kg*s^-1*rad^-1) [direct]" classname="multibody/torsion" time="0"/>
<testcase name="angle (damping = 0 m^2*kg*s^-1*rad^-1) [direct]" classname="multibody/torsion" time="0"/>
<testcase name="angle (damping = 5 m^2*kg*s^-1*rad^-1) [direct]" classname="multibody/torsion" time="0"/>
<testcase name="period [direct]" classname="multibody/torsion" time="0"/>
<testcase name="mirror image [direct]" classname="multibody/torsion" time="0"/>
</testsuite>
<testsuite name="powertrain/acceleration" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="speed [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="engine speed [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="gear [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="distance [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="power [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="launch [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="time of the step at 1500 rpm [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="time of the shift to second [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="wheel torque in first [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="road speed at 3000 rpm in first [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="never shifts back down [direct]" classname="powertrain/acceleration" time="0"/>
<testcase name="a table that would hunt [direct]" classname="powertrain/acceleration" time="0"/>
</testsuite>
<testsuite name="powertrain/coasting" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="speed lost in neutral [direct]" classname="powertrain/coasting" time="0"/>
<testcase name="speed lost in gear [direct]" classname="powertrain/coasting" time="0"/>
<testcase name="shifting down [direct]" classname="powertrain/coasting" time="0"/>
<testcase name="speed lost down to idle [direct]" classname="powertrain/coasting" time="0"/>
<testcase name="shifts 1 s apart [direct]" classname="powertrain/coasting" time="0"/>
<testcase name="neutral, by the closed form [direct]" classname="powertrain/coasting" time="0"/>
</testsuite>
<testsuite name="powertrain/manual" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="rolling, it waits in neutral [direct]" classname="powertrain/manual" time="0"/>
<testcase name="rolling, it never takes reverse [direct]" classname="powertrain/manual" time="0"/>
<testcase name="at rest, it reverses [direct]" classname="powertrain/manual" time="0"/>
<testcase name="three shifts after first [direct]" classname="powertrain/manual" time="0"/>
<testcase name="four more to reverse [direct]" classname="powertrain/manual" time="0"/>
<testcase name="three shifts after first, at 1000 frames a second [direct]" classname="powertrain/manual" time="0"/>
</testsuite>
<testsuite name="powertrain/shift-interval" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="the second shift [direct]" classname="powertrain/shift-interval" time="0"/>
</testsuite>
<testsuite name="powertrain/top-speed" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="top speed [direct]" classname="powertrain/top-speed" time="0"/>
<testcase name="reversing at part throttle [direct]" classname="powertrain/top-speed" time="0"/>
<testcase name="on the limiter in first [direct]" classname="powertrain/top-speed" time="0"/>
<testcase name="on the cap in second [direct]" classname="powertrain/top-speed" time="0"/>
<testcase name="drag at the top speed [direct]" classname="powertrain/top-speed" time="0"/>
</testsuite>
<testsuite name="powertrain/wheelspin" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="the engine races to its limit [direct]" classname="powertrain/wheelspin" time="0"/>
<testcase name="acceleration while it spins [direct]" classname="powertrain/wheelspin" time="0"/>
<testcase name="acceleration while it spins, to the end [direct]" classname="powertrain/wheelspin" time="0"/>
<testcase name="no shift until second gear would hold [direct]" classname="powertrain/wheelspin" time="0"/>
<testcase name="never shifts back down [direct]" classname="powertrain/wheelspin" time="0"/>
<testcase name="the friction at which it spins [direct]" classname="powertrain/wheelspin" time="0"/>
</testsuite>
<testsuite name="published/ansys-vm4" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="published/ansys-vm4" time="0"/>
<testcase name="published deflection [direct]" classname="published/ansys-vm4" time="0"/>
<testcase name="published stress [direct]" classname="published/ansys-vm4" time="0"/>
</testsuite>
<testsuite name="published/ansys-vm9" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="published/ansys-vm9" time="0"/>
<testcase name="published deflection along x [direct]" classname="published/ansys-vm9" time="0"/>
<testcase name="published deflection along y [direct]" classname="published/ansys-vm9" time="0"/>
<testcase name="published strain energy [direct]" classname="published/ansys-vm9" time="0"/>
<testcase name="displacements [direct]" classname="published/ansys-vm9" time="0"/>
</testsuite>
<testsuite name="published/calfem-ten-bar" tests="11" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published deflection [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published reaction along x [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published reaction along y [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published force in e1 [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published force in e2 [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published force in e5 [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published force in e7 [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published force in e8 [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published force in e9 [direct]" classname="published/calfem-ten-bar" time="0"/>
<testcase name="published force in e10 [direct]" classname="published/calfem-ten-bar" time="0"/>
</testsuite>
<testsuite name="published/opensees-three-bar" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="published/opensees-three-bar" time="0"/>
<testcase name="published displacement along x [direct]" classname="published/opensees-three-bar" time="0"/>
<testcase name="published displacement along y [direct]" classname="published/opensees-three-bar" time="0"/>
</testsuite>
<testsuite name="published/popov-three-bar" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="published/popov-three-bar" time="0"/>
<testcase name="published deflection [direct]" classname="published/popov-three-bar" time="0"/>
<testcase name="published force in the middle bar [direct]" classname="published/popov-three-bar" time="0"/>
<testcase name="published force in a side bar [direct]" classname="published/popov-three-bar" time="0"/>
</testsuite>
<testsuite name="robustness/degenerate-input" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="two members side by side [direct]" classname="robustness/degenerate-input" time="0"/>
<testcase name="zero length [direct]" classname="robustness/degenerate-input" time="0"/>
<testcase name="from a node to itself [direct]" classname="robustness/degenerate-input" time="0"/>
<testcase name="no mass [direct]" classname="robustness/degenerate-input" time="0"/>
<testcase name="zero substeps [direct]" classname="robustness/degenerate-input" time="0"/>
</testsuite>
<testsuite name="robustness/determinism" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="state hashes [direct]" classname="robustness/determinism" time="0"/>
<testcase name="state hashes [classic]" classname="robustness/determinism" time="0"/>
<testcase name="energy gained [direct]" classname="robustness/determinism" time="0"/>
</testsuite>
<testsuite name="robustness/invariance" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="mirrored [direct]" classname="robustness/invariance" time="0"/>
<testcase name="moved by 1 km [direct]" classname="robustness/invariance" time="0"/>
<testcase name="reordered (order = 1) [direct]" classname="robustness/invariance" time="0"/>
<testcase name="reordered (order = 2) [direct]" classname="robustness/invariance" time="0"/>
<testcase name="reordered (order = 3) [direct]" classname="robustness/invariance" time="0"/>
<testcase name="scaled (scale = 1e-9) [direct]" classname="robustness/invariance" time="0"/>
<testcase name="scaled (scale = 0.001) [direct]" classname="robustness/invariance" time="0"/>
<testcase name="scaled (scale = 1000000000) [direct]" classname="robustness/invariance" time="0"/>
</testsuite>
<testsuite name="robustness/whipping-chain" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="highest energy (links = wire, load = 0.2 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
<testcase name="highest energy (links = wire, load = 0.002 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
<testcase name="highest energy (links = pine, load = 0.2 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
<testcase name="highest energy (links = pine, load = 0.002 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
<testcase name="energy regained at 320 substeps (links = wire, load = 0.2 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
<testcase name="energy regained at 320 substeps (links = wire, load = 0.002 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
<testcase name="energy regained at 320 substeps (links = pine, load = 0.2 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
<testcase name="energy regained at 320 substeps (links = pine, load = 0.002 kg) [direct]" classname="robustness/whipping-chain" time="0"/>
</testsuite>
<testsuite name="ropes/attach" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="free flight [direct]" classname="ropes/attach" time="0"/>
<testcase name="speed in the end [direct]" classname="ropes/attach" time="0"/>
<testcase name="energy that the jerk takes [direct]" classname="ropes/attach" time="0"/>
</testsuite>
<testsuite name="ropes/atwood" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="rise [direct]" classname="ropes/atwood" time="0"/>
<testcase name="tension [direct]" classname="ropes/atwood" time="0"/>
<testcase name="both rings feel one tension [direct]" classname="ropes/atwood" time="0"/>
<testcase name="where the light mass stops [direct]" classname="ropes/atwood" time="0"/>
<testcase name="tension at rest [direct]" classname="ropes/atwood" time="0"/>
</testsuite>
<testsuite name="ropes/breakage" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="load [direct]" classname="ropes/breakage" time="0"/>
<testcase name="what broke [direct]" classname="ropes/breakage" time="0"/>
<testcase name="nothing is left [direct]" classname="ropes/breakage" time="0"/>
</testsuite>
<testsuite name="ropes/catch" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="spin [direct]" classname="ropes/catch" time="0"/>
<testcase name="pull of the pin [direct]" classname="ropes/catch" time="0"/>
<testcase name="energy that the catch takes [direct]" classname="ropes/catch" time="0"/>
<testcase name="flight [direct]" classname="ropes/catch" time="0"/>
</testsuite>
<testsuite name="ropes/crane" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="tension while it lifts [direct]" classname="ropes/crane" time="0"/>
<testcase name="speed of the lift [direct]" classname="ropes/crane" time="0"/>
<testcase name="the rope is slack once the crate is down [direct]" classname="ropes/crane" time="0"/>
<testcase name="height at rest [direct]" classname="ropes/crane" time="0"/>
<testcase name="the lower crate carries the upper [direct]" classname="ropes/crane" time="0"/>
<testcase name="the hook goes up empty [direct]" classname="ropes/crane" time="0"/>
<testcase name="its way across [direct]" classname="ropes/crane" time="0"/>
</testsuite>
<testsuite name="ropes/elastic" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="nothing while it is slack [direct]" classname="ropes/elastic" time="0"/>
<testcase name="path [direct]" classname="ropes/elastic" time="0"/>
<testcase name="energy that the damper takes [direct]" classname="ropes/elastic" time="0"/>
<testcase name="at rest [direct]" classname="ropes/elastic" time="0"/>
</testsuite>
<testsuite name="ropes/heavy-pulley" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="the pulley&apos;s turn [direct]" classname="ropes/heavy-pulley" time="0"/>
<testcase name="the heavy side [direct]" classname="ropes/heavy-pulley" time="0"/>
<testcase name="the light side [direct]" classname="ropes/heavy-pulley" time="0"/>
<testcase name="load on the axle [direct]" classname="ropes/heavy-pulley" time="0"/>
</testsuite>
<testsuite name="ropes/swinging-block" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="path [direct]" classname="ropes/swinging-block" time="0"/>
<testcase name="the block&apos;s turn [direct]" classname="ropes/swinging-block" time="0"/>
<testcase name="tension at the anchor [direct]" classname="ropes/swinging-block" time="0"/>
</testsuite>
<testsuite name="ropes/tackle" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="rise [direct]" classname="ropes/tackle" time="0"/>
<testcase name="the hand draws four times as much [direct]" classname="ropes/tackle" time="0"/>
<testcase name="rise through bare rings [direct]" classname="ropes/tackle" time="0"/>
<testcase name="each fall carries a quarter [direct]" classname="ropes/tackle" time="0"/>
</testsuite>
<testsuite name="ropes/winch" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="height [direct]" classname="ropes/winch" time="0"/>
<testcase name="work of the motor [direct]" classname="ropes/winch" time="0"/>
<testcase name="the brake holds the weight [direct]" classname="ropes/winch" time="0"/>
<testcase name="lowering [direct]" classname="ropes/winch" time="0"/>
</testsuite>
<testsuite name="rover/chassis-swings" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="swing [direct]" classname="rover/chassis-swings" time="0"/>
<testcase name="period [direct]" classname="rover/chassis-swings" time="0"/>
</testsuite>
<testsuite name="rover/chassis-topples" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="fall [direct]" classname="rover/chassis-topples" time="0"/>
<testcase name="time to the stop, to a frame [direct]" classname="rover/chassis-topples" time="0"/>
<testcase name="rests on the stop [direct]" classname="rover/chassis-topples" time="0"/>
<testcase name="torque on the stop [direct]" classname="rover/chassis-topples" time="0"/>
</testsuite>
<testsuite name="rover/height-profile" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="height after the ground rises [direct]" classname="rover/height-profile" time="0"/>
<testcase name="speed while the ground rises [direct]" classname="rover/height-profile" time="0"/>
<testcase name="free fall after it drops [direct]" classname="rover/height-profile" time="0"/>
<testcase name="height after landing [direct]" classname="rover/height-profile" time="0"/>
<testcase name="the front wheel rolls over the crest [direct]" classname="rover/height-profile" time="0"/>
</testsuite>
<testsuite name="rover/on-a-step" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="arm angle [direct]" classname="rover/on-a-step" time="0"/>
<testcase name="front axle height [direct]" classname="rover/on-a-step" time="0"/>
<testcase name="chassis stays level [direct]" classname="rover/on-a-step" time="0"/>
<testcase name="load on both wheels [direct]" classname="rover/on-a-step" time="0"/>
</testsuite>
<testsuite name="rover/ray-cast" tests="11" skipped="0" errors="0" failures="0" time="0">
<testcase name="tilt with the front on the step [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.1 m, friction = 1) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.1 m, friction = 0.5) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.2 m, friction = 1) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.2 m, friction = 0.5) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.3 m, friction = 1) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.3 m, friction = 0.5) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.4 m, friction = 1) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.4 m, friction = 0.5) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.5 m, friction = 1) [direct]" classname="rover/ray-cast" time="0"/>
<testcase name="ride height on top of every step (step = 0.5 m, friction = 0.5) [direct]" classname="rover/ray-cast" time="0"/>
</testsuite>
<testsuite name="rover/ride-height" tests="14" skipped="0" errors="0" failures="0" time="0">
<testcase name="ride height [direct]" classname="rover/ride-height" time="0"/>
<testcase name="speed [direct]" classname="rover/ride-height" time="0"/>
<testcase name="load on the front wheel [direct]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 1) [direct]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 2) [direct]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 5) [direct]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 20) [direct]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 80) [direct]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 1) [classic]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 2) [classic]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 5) [classic]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 20) [classic]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps (substeps = 80) [classic]" classname="rover/ride-height" time="0"/>
<testcase name="sag against substeps [gauss-seidel]" classname="rover/ride-height" time="0"/>
</testsuite>
<testsuite name="rover/rocker-bogie" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="the rocker-bogie&apos;s lowest axle ends on top [direct]" classname="rover/rocker-bogie" time="0"/>
<testcase name="the rocker&apos;s lower axle stays below [direct]" classname="rover/rocker-bogie" time="0"/>
<testcase name="the rocker does reach the step [direct]" classname="rover/rocker-bogie" time="0"/>
</testsuite>
<testsuite name="rover/step-limit" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="highest step (friction = 1) [direct]" classname="rover/step-limit" time="0"/>
<testcase name="highest step (friction = 0.6) [direct]" classname="rover/step-limit" time="0"/>
<testcase name="highest step for the front wheel [direct]" classname="rover/step-limit" time="0"/>
<testcase name="highest step with weak motors [direct]" classname="rover/step-limit" time="0"/>
<testcase name="highest step for the front wheel, at friction 0.7 [direct]" classname="rover/step-limit" time="0"/>
</testsuite>
<testsuite name="rover/step-limit-near-a-jam" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="climbs a step just under the limit [direct]" classname="rover/step-limit-near-a-jam" time="0"/>
<testcase name="has stalled at one just over it, before it speeds up [direct]" classname="rover/step-limit-near-a-jam" time="0"/>
</testsuite>
<testsuite name="rover/step-sweep" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="climbs every step below the limit (step = 0.1 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="climbs every step below the limit (step = 0.15 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="climbs every step below the limit (step = 0.2 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="climbs every step below the limit (step = 0.25 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="slowly, stays below every step well above the limit (step = 0.35 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="slowly, stays below every step well above the limit (step = 0.4 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="slowly, stays below every step well above the limit (step = 0.5 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="slowly, reaches every such step (step = 0.35 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="slowly, reaches every such step (step = 0.4 m) [direct]" classname="rover/step-sweep" time="0"/>
<testcase name="slowly, reaches every such step (step = 0.5 m) [direct]" classname="rover/step-sweep" time="0"/>
</testsuite>
<testsuite name="sliders/bead-on-a-rod" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="radius [direct]" classname="sliders/bead-on-a-rod" time="0"/>
<testcase name="height [direct]" classname="sliders/bead-on-a-rod" time="0"/>
<testcase name="Coriolis force in the last frame [direct]" classname="sliders/bead-on-a-rod" time="0"/>
</testsuite>
<testsuite name="sliders/inclined-roller" tests="11" skipped="0" errors="0" failures="0" time="0">
<testcase name="fall in 0.3 s (slope = 30°, mirror = false) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="fall in 0.3 s (slope = 30°, mirror = true) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="fall in 0.3 s (slope = 72°, mirror = false) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="fall in 0.3 s (slope = 72°, mirror = true) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="fall in 0.3 s (slope = 150°, mirror = false) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="fall in 0.3 s (slope = 150°, mirror = true) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="force across the track (slope = 30°) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="force across the track (slope = 72°) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="force across the track (slope = 150°) [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="rest on the stop [direct]" classname="sliders/inclined-roller" time="0"/>
<testcase name="force of the stop [direct]" classname="sliders/inclined-roller" time="0"/>
</testsuite>
<testsuite name="sliders/lift" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="height after 1 s [direct]" classname="sliders/lift" time="0"/>
<testcase name="height at rest [direct]" classname="sliders/lift" time="0"/>
<testcase name="the motor holds the weight [direct]" classname="sliders/lift" time="0"/>
</testsuite>
<testsuite name="sliders/nearly-locked" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="no gain [direct]" classname="sliders/nearly-locked" time="0"/>
</testsuite>
<testsuite name="sliders/piston-on-a-cart" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="the piston&apos;s swing [direct]" classname="sliders/piston-on-a-cart" time="0"/>
<testcase name="the centre of mass [direct]" classname="sliders/piston-on-a-cart" time="0"/>
<testcase name="the rail carries both [direct]" classname="sliders/piston-on-a-cart" time="0"/>
</testsuite>
<testsuite name="sliders/spinning-frame" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="no gain [direct]" classname="sliders/spinning-frame" time="0"/>
</testsuite>
<testsuite name="sliders/spinning-rods" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="no gain [direct]" classname="sliders/spinning-rods" time="0"/>
</testsuite>
<testsuite name="stability/catenary" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="against the catenary [direct]" classname="stability/catenary" time="0"/>
<testcase name="horizontal tension [direct]" classname="stability/catenary" time="0"/>
<testcase name="against the polygon [direct]" classname="stability/catenary" time="0"/>
<testcase name="tension of the polygon [direct]" classname="stability/catenary" time="0"/>
</testsuite>
<testsuite name="stability/lattice-column" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="sway below the critical load (load = 100 N) [direct]" classname="stability/lattice-column" time="0"/>
<testcase name="sway below the critical load (load = 200 N) [direct]" classname="stability/lattice-column" time="0"/>
<testcase name="sway below the critical load (load = 250 N) [direct]" classname="stability/lattice-column" time="0"/>
<testcase name="sway below the critical load (load = 280 N) [direct]" classname="stability/lattice-column" time="0"/>
<testcase name="critical load [direct]" classname="stability/lattice-column" time="0"/>
<testcase name="sway above it [direct]" classname="stability/lattice-column" time="0"/>
</testsuite>
<testsuite name="stability/load-path" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="force along the path [direct]" classname="stability/load-path" time="0"/>
</testsuite>
<testsuite name="stability/progressive-collapse" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="load that breaks strut3 [direct]" classname="stability/progressive-collapse" time="0"/>
<testcase name="load that breaks strut2 [direct]" classname="stability/progressive-collapse" time="0"/>
<testcase name="load that breaks strut1 [direct]" classname="stability/progressive-collapse" time="0"/>
<testcase name="load that breaks bottom3 [direct]" classname="stability/progressive-collapse" time="0"/>
<testcase name="order of breakage [direct]" classname="stability/progressive-collapse" time="0"/>
</testsuite>
<testsuite name="stability/snap-through" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="deflection (load = 1 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 2 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 3 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 4 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 4.5 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 4.75 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 4.85 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 6 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="deflection (load = 8 N) [direct]" classname="stability/snap-through" time="0"/>
<testcase name="limit load [direct]" classname="stability/snap-through" time="0"/>
</testsuite>
<testsuite name="statics/bars-in-line" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="sag [direct]" classname="statics/bars-in-line" time="0"/>
<testcase name="forces [direct]" classname="statics/bars-in-line" time="0"/>
<testcase name="stated sag [direct]" classname="statics/bars-in-line" time="0"/>
<testcase name="stated force [direct]" classname="statics/bars-in-line" time="0"/>
<testcase name="linear statics refuses it [direct]" classname="statics/bars-in-line" time="0"/>
</testsuite>
<testsuite name="statics/crossed-wires" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="statics/crossed-wires" time="0"/>
<testcase name="displacements [direct]" classname="statics/crossed-wires" time="0"/>
<testcase name="slack cables [direct]" classname="statics/crossed-wires" time="0"/>
<testcase name="the Howe direction is slack [direct]" classname="statics/crossed-wires" time="0"/>
</testsuite>
<testsuite name="statics/determinate-truss" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="statics/determinate-truss" time="0"/>
<testcase name="deflection [direct]" classname="statics/determinate-truss" time="0"/>
<testcase name="reactions [direct]" classname="statics/determinate-truss" time="0"/>
<testcase name="displacements [direct]" classname="statics/determinate-truss" time="0"/>
<testcase name="forces under the mass alone [classic]" classname="statics/determinate-truss" time="0"/>
</testsuite>
<testsuite name="statics/hanging-chain" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces (substeps = 20) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="forces (substeps = 1) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="forces (substeps = 4) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="forces (substeps = 64) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="stretch (substeps = 20) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="stretch (substeps = 1) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="stretch (substeps = 4) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="stretch (substeps = 64) [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="stated top force [direct]" classname="statics/hanging-chain" time="0"/>
<testcase name="stated stretch [direct]" classname="statics/hanging-chain" time="0"/>
</testsuite>
<testsuite name="statics/indeterminate-warren" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="statics/indeterminate-warren" time="0"/>
<testcase name="deflection [direct]" classname="statics/indeterminate-warren" time="0"/>
<testcase name="reactions [direct]" classname="statics/indeterminate-warren" time="0"/>
<testcase name="forces [classic]" classname="statics/indeterminate-warren" time="0"/>
<testcase name="deflection [classic]" classname="statics/indeterminate-warren" time="0"/>
<testcase name="error of the baseline [gauss-seidel]" classname="statics/indeterminate-warren" time="0"/>
<testcase name="the baseline&apos;s error as substeps rise [gauss-seidel]" classname="statics/indeterminate-warren" time="0"/>
</testsuite>
<testsuite name="statics/level-rod" tests="1" skipped="0" errors="0" failures="0" time="0">
<testcase name="reaction [direct]" classname="statics/level-rod" time="0"/>
</testsuite>
<testsuite name="statics/materials" tests="24" skipped="0" errors="0" failures="0" time="0">
<testcase name="deflection (frame = balsa, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = balsa, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = pine, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = pine, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = aluminium, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = aluminium, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="forces (frame = balsa, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="forces (frame = balsa, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="forces (frame = pine, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="forces (frame = pine, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="forces (frame = aluminium, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="forces (frame = aluminium, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="reactions (frame = balsa, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="reactions (frame = balsa, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="reactions (frame = pine, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="reactions (frame = pine, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="reactions (frame = aluminium, diagonals = same) [direct]" classname="statics/materials" time="0"/>
<testcase name="reactions (frame = aluminium, diagonals = wire) [direct]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = balsa, diagonals = same) [classic]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = balsa, diagonals = wire) [classic]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = pine, diagonals = same) [classic]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = pine, diagonals = wire) [classic]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = aluminium, diagonals = same) [classic]" classname="statics/materials" time="0"/>
<testcase name="deflection (frame = aluminium, diagonals = wire) [classic]" classname="statics/materials" time="0"/>
</testsuite>
<testsuite name="statics/mechanisms" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces when braced (turn = 0°) [direct]" classname="statics/mechanisms" time="0"/>
<testcase name="forces when braced (turn = 17°) [direct]" classname="statics/mechanisms" time="0"/>
<testcase name="no diagonal (turn = 0°) [direct]" classname="statics/mechanisms" time="0"/>
<testcase name="no diagonal (turn = 17°) [direct]" classname="statics/mechanisms" time="0"/>
<testcase name="no support (turn = 0°) [direct]" classname="statics/mechanisms" time="0"/>
<testcase name="no support (turn = 17°) [direct]" classname="statics/mechanisms" time="0"/>
</testsuite>
<testsuite name="statics/own-weight" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="weight [direct]" classname="statics/own-weight" time="0"/>
<testcase name="stretch [direct]" classname="statics/own-weight" time="0"/>
</testsuite>
<testsuite name="statics/prestress" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="statics/prestress" time="0"/>
<testcase name="displacements [direct]" classname="statics/prestress" time="0"/>
</testsuite>
<testsuite name="statics/slack-cable-returns" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="statics/slack-cable-returns" time="0"/>
<testcase name="taut cable [direct]" classname="statics/slack-cable-returns" time="0"/>
<testcase name="slack cable [direct]" classname="statics/slack-cable-returns" time="0"/>
</testsuite>
<testsuite name="statics/warren-127" tests="7" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces [direct]" classname="statics/warren-127" time="0"/>
<testcase name="deflection [direct]" classname="statics/warren-127" time="0"/>
<testcase name="reactions [direct]" classname="statics/warren-127" time="0"/>
<testcase name="stated deflection [direct]" classname="statics/warren-127" time="0"/>
<testcase name="stated largest force [direct]" classname="statics/warren-127" time="0"/>
<testcase name="forces [classic]" classname="statics/warren-127" time="0"/>
<testcase name="deflection [classic]" classname="statics/warren-127" time="0"/>
</testsuite>
<testsuite name="statics/wire-diagonals" tests="9" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces (direction = howe) [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="forces (direction = pratt) [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="deflection (direction = howe) [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="deflection (direction = pratt) [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="slack cables (direction = howe) [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="slack cables (direction = pratt) [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="Pratt wires are taut [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="Howe wires are slack [direct]" classname="statics/wire-diagonals" time="0"/>
<testcase name="Howe wires leave a mechanism [direct]" classname="statics/wire-diagonals" time="0"/>
</testsuite>
<testsuite name="timing/cantilever-127" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/cantilever-127" time="0"/>
<testcase name="it is still swinging at the end [direct]" classname="timing/cantilever-127" time="0"/>
<testcase name="time per frame [direct]" classname="timing/cantilever-127" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/cantilever-127" time="0"/>
</testsuite>
<testsuite name="timing/chain-127" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/chain-127" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/chain-127" time="0"/>
<testcase name="it swings down [direct]" classname="timing/chain-127" time="0"/>
<testcase name="time per frame [direct]" classname="timing/chain-127" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/chain-127" time="0"/>
</testsuite>
<testsuite name="timing/frame-127" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/frame-127" time="0"/>
<testcase name="it is still moving at the end [direct]" classname="timing/frame-127" time="0"/>
<testcase name="time per frame [direct]" classname="timing/frame-127" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/frame-127" time="0"/>
</testsuite>
<testsuite name="timing/lattice-20x20" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/lattice-20x20" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/lattice-20x20" time="0"/>
<testcase name="it swings down [direct]" classname="timing/lattice-20x20" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/lattice-20x20" time="0"/>
</testsuite>
<testsuite name="timing/rover-127" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="distance driven [direct]" classname="timing/rover-127" time="0"/>
<testcase name="lowest axle [direct]" classname="timing/rover-127" time="0"/>
<testcase name="a wheel lifts [direct]" classname="timing/rover-127" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/rover-127" time="0"/>
<testcase name="time per frame [direct]" classname="timing/rover-127" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/rover-127" time="0"/>
</testsuite>
<testsuite name="timing/spoked-wheel-100" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/spoked-wheel-100" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/spoked-wheel-100" time="0"/>
<testcase name="it swings down [direct]" classname="timing/spoked-wheel-100" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/spoked-wheel-100" time="0"/>
</testsuite>
<testsuite name="timing/strip-127" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/strip-127" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/strip-127" time="0"/>
<testcase name="it swings down [direct]" classname="timing/strip-127" time="0"/>
<testcase name="time per frame [direct]" classname="timing/strip-127" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/strip-127" time="0"/>
</testsuite>
<testsuite name="timing/train-300" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="distance driven [direct]" classname="timing/train-300" time="0"/>
<testcase name="lowest height of an axle [direct]" classname="timing/train-300" time="0"/>
<testcase name="time per frame [direct]" classname="timing/train-300" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/train-300" time="0"/>
</testsuite>
<testsuite name="timing/truck-127" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="distance driven [direct]" classname="timing/truck-127" time="0"/>
<testcase name="the deck carries the truck [direct]" classname="timing/truck-127" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/truck-127" time="0"/>
<testcase name="time per frame [direct]" classname="timing/truck-127" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/truck-127" time="0"/>
</testsuite>
<testsuite name="timing/warren-127" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/warren-127" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/warren-127" time="0"/>
<testcase name="it is still moving at the end [direct]" classname="timing/warren-127" time="0"/>
<testcase name="time per frame [direct]" classname="timing/warren-127" time="0"/>
<testcase name="times faster than classic [direct]" classname="timing/warren-127" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/warren-127" time="0"/>
</testsuite>
<testsuite name="timing/warren-127-one-substep" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="forces, once settled [direct]" classname="timing/warren-127-one-substep" time="0"/>
<testcase name="deflection, once settled [direct]" classname="timing/warren-127-one-substep" time="0"/>
<testcase name="time per frame [direct]" classname="timing/warren-127-one-substep" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/warren-127-one-substep" time="0"/>
</testsuite>
<testsuite name="timing/warren-127-swinging" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/warren-127-swinging" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/warren-127-swinging" time="0"/>
<testcase name="it swings down [direct]" classname="timing/warren-127-swinging" time="0"/>
<testcase name="time per frame [direct]" classname="timing/warren-127-swinging" time="0"/>
<testcase name="times faster than classic [direct]" classname="timing/warren-127-swinging" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/warren-127-swinging" time="0"/>
</testsuite>
<testsuite name="timing/warren-1279" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/warren-1279" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/warren-1279" time="0"/>
<testcase name="it is still moving at the end [direct]" classname="timing/warren-1279" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/warren-1279" time="0"/>
</testsuite>
<testsuite name="timing/warren-12799" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained [direct]" classname="timing/warren-12799" time="0"/>
<testcase name="nothing breaks [direct]" classname="timing/warren-12799" time="0"/>
<testcase name="it is still moving at the end [direct]" classname="timing/warren-12799" time="0"/>
<testcase name="time of the worst frame [direct]" classname="timing/warren-12799" time="0"/>
</testsuite>
<testsuite name="violent/distant-pendulum" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="the swing&apos;s energy for each kilogram [direct]" classname="violent/distant-pendulum" time="0"/>
<testcase name="the wheels still leave the ground [direct]" classname="violent/distant-pendulum" time="0"/>
</testsuite>
<testsuite name="violent/dropped-rope" tests="32" skipped="0" errors="0" failures="0" time="0">
<testcase name="highest energy (seed = 6, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 6, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 6, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 6, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 27, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 27, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 27, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 27, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 45, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 45, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 45, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 45, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 52, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 52, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 52, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="highest energy (seed = 52, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 6, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 6, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 6, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 6, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 27, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 27, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 27, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 27, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 45, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 45, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 45, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 45, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 52, substeps = 1) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 52, substeps = 2) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 52, substeps = 3) [direct]" classname="violent/dropped-rope" time="0"/>
<testcase name="lowest node (seed = 52, substeps = 20) [direct]" classname="violent/dropped-rope" time="0"/>
</testsuite>
<testsuite name="violent/elastic-rope" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy after 3.3 s (EA = 14137 N, n = 20) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s (EA = 14137 N, n = 80) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s (EA = 1000 N, n = 20) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s (EA = 1000 N, n = 80) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s (EA = 100 N, n = 20) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s (EA = 100 N, n = 80) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s, by each rope&apos;s own step (EA = 14137 N, n = 20) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s, by each rope&apos;s own step (EA = 14137 N, n = 80) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s, by each rope&apos;s own step (EA = 1000 N, n = 20) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s, by each rope&apos;s own step (EA = 1000 N, n = 80) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s, by each rope&apos;s own step (EA = 100 N, n = 20) [direct]" classname="violent/elastic-rope" time="0"/>
<testcase name="energy after 3.3 s, by each rope&apos;s own step (EA = 100 N, n = 80) [direct]" classname="violent/elastic-rope" time="0"/>
</testsuite>
<testsuite name="violent/fast-chain" tests="32" skipped="0" errors="0" failures="0" time="0">
<testcase name="highest energy (seed = 1, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 1, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 1, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 1, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 2, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 2, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 2, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 2, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 3, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 3, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 3, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 3, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 4, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 4, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 4, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="highest energy (seed = 4, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 1, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 1, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 1, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 1, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 2, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 2, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 2, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 2, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 3, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 3, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 3, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 3, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 4, substeps = 20) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 4, substeps = 1) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 4, substeps = 2) [direct]" classname="violent/fast-chain" time="0"/>
<testcase name="lowest node (seed = 4, substeps = 3) [direct]" classname="violent/fast-chain" time="0"/>
</testsuite>
<testsuite name="violent/flicked-chain" tests="5" skipped="0" errors="0" failures="0" time="0">
<testcase name="highest energy (substeps = 1) [direct]" classname="violent/flicked-chain" time="0"/>
<testcase name="highest energy (substeps = 5) [direct]" classname="violent/flicked-chain" time="0"/>
<testcase name="highest energy (substeps = 19) [direct]" classname="violent/flicked-chain" time="0"/>
<testcase name="highest energy (substeps = 40) [direct]" classname="violent/flicked-chain" time="0"/>
<testcase name="highest energy (substeps = 72) [direct]" classname="violent/flicked-chain" time="0"/>
</testsuite>
<testsuite name="violent/folded-rods" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="highest energy (substeps = 1) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="highest energy (substeps = 2) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="highest energy (substeps = 3) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="highest energy (substeps = 20) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the first rod&apos;s length (substeps = 1) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the first rod&apos;s length (substeps = 2) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the first rod&apos;s length (substeps = 3) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the first rod&apos;s length (substeps = 20) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the weight&apos;s reach (substeps = 1) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the weight&apos;s reach (substeps = 2) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the weight&apos;s reach (substeps = 3) [direct]" classname="violent/folded-rods" time="0"/>
<testcase name="the weight&apos;s reach (substeps = 20) [direct]" classname="violent/folded-rods" time="0"/>
</testsuite>
<testsuite name="violent/jack" tests="52" skipped="0" errors="0" failures="0" time="0">
<testcase name="the load&apos;s top speed (strength = 2000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 2000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 2000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 2000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 2000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 2000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 1000000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 1000000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 1000000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 1000000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 1000000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s top speed (strength = 1000000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 2000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 2000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 2000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 2000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 2000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 2000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 1000000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 1000000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 1000000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 1000000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 1000000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot stays down while it lifts (strength = 1000000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 2000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 2000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 2000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 2000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 2000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 2000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 1000000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 1000000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 1000000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 1000000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 1000000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the foot&apos;s highest point (strength = 1000000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the hop as it arrives (strength = 2000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the hop as it arrives (strength = 2000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the hop as it arrives (strength = 1000000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the hop as it arrives (strength = 1000000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 2000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 2000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 2000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 2000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 2000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 2000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 1000000 N, n = 20) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 1000000 N, n = 1) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 1000000 N, n = 2) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 1000000 N, n = 3) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 1000000 N, n = 80) [direct]" classname="violent/jack" time="0"/>
<testcase name="the load&apos;s last height (strength = 1000000 N, n = 1280) [direct]" classname="violent/jack" time="0"/>
</testsuite>
<testsuite name="violent/joined-pendulum" tests="8" skipped="0" errors="0" failures="0" time="0">
<testcase name="the swing&apos;s energy for each kilogram (n = 20) [direct]" classname="violent/joined-pendulum" time="0"/>
<testcase name="the swing&apos;s energy for each kilogram (n = 1) [direct]" classname="violent/joined-pendulum" time="0"/>
<testcase name="the swing&apos;s energy for each kilogram (n = 2) [direct]" classname="violent/joined-pendulum" time="0"/>
<testcase name="the swing&apos;s energy for each kilogram (n = 5) [direct]" classname="violent/joined-pendulum" time="0"/>
<testcase name="the hammer still strikes with more than its weight (n = 20) [direct]" classname="violent/joined-pendulum" time="0"/>
<testcase name="the hammer still strikes with more than its weight (n = 1) [direct]" classname="violent/joined-pendulum" time="0"/>
<testcase name="the hammer still strikes with more than its weight (n = 2) [direct]" classname="violent/joined-pendulum" time="0"/>
<testcase name="the hammer still strikes with more than its weight (n = 5) [direct]" classname="violent/joined-pendulum" time="0"/>
</testsuite>
<testsuite name="violent/landing-after-a-command" tests="32" skipped="0" errors="0" failures="0" time="0">
<testcase name="rebound (n = 20, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 20, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 20, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 20, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 1, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 1, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 1, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 1, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 2, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 2, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 2, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 2, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 3, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 3, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 3, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="rebound (n = 3, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 20, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 20, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 20, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 20, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 1, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 1, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 1, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 1, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 2, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 2, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 2, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 2, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 3, late = 0.05) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 3, late = 0.25) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 3, late = 0.6) [direct]" classname="violent/landing-after-a-command" time="0"/>
<testcase name="height (n = 3, late = 1.3) [direct]" classname="violent/landing-after-a-command" time="0"/>
</testsuite>
<testsuite name="violent/locked-rod" tests="9" skipped="0" errors="0" failures="0" time="0">
<testcase name="where the tip stops (mu = 0, substeps = 1) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 0, substeps = 3) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 0, substeps = 20) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 0.73, substeps = 1) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 0.73, substeps = 3) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 0.73, substeps = 20) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 5, substeps = 1) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 5, substeps = 3) [direct]" classname="violent/locked-rod" time="0"/>
<testcase name="where the tip stops (mu = 5, substeps = 20) [direct]" classname="violent/locked-rod" time="0"/>
</testsuite>
<testsuite name="violent/locked-wheel" tests="46" skipped="0" errors="0" failures="0" time="0">
<testcase name="energy gained (mu = 0.9, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.9, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.9, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.9, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.9, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.3, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.3, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.3, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.3, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 0.3, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 5, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 5, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 5, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 5, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy gained (mu = 5, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.9, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.9, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.9, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.9, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.9, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.3, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.3, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.3, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.3, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 0.3, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 5, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 5, substeps = 1) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 5, substeps = 2) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 5, substeps = 3) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="the front wheel never goes backwards (mu = 5, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy lost as the tyre sticks (mu = 0.9, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy lost as the tyre sticks (mu = 0.9, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy lost as the tyre sticks (mu = 5, substeps = 20) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy lost as the tyre sticks (mu = 5, substeps = 80) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy lost as the tyre sticks, at a finer step (mu = 0.9) [direct]" classname="violent/locked-wheel" time="0"/>
<testcase name="energy lost as the tyre sticks, at a finer step (mu = 5) [direct]" classname="violent/locked-wheel" time="0"/>
</testsuite>
<testsuite name="violent/long-chain" tests="4" skipped="0" errors="0" failures="0" time="0">
<testcase name="highest energy (substeps = 1) [direct]" classname="violent/long-chain" time="0"/>
<testcase name="highest energy (substeps = 3) [direct]" classname="violent/long-chain" time="0"/>
<testcase name="lowest node (substeps = 1) [direct]" classname="violent/long-chain" time="0"/>
<testcase name="lowest node (substeps = 3) [direct]" classname="violent/long-chain" time="0"/>
</testsuite>
<testsuite name="violent/long-train" tests="2" skipped="0" errors="0" failures="0" time="0">
<testcase name="solves in a substep [direct]" classname="violent/long-train" time="0"/>
<testcase name="distance driven [direct]" classname="violent/long-train" time="0"/>
</testsuite>
<testsuite name="violent/marked-flywheel" tests="12" skipped="0" errors="0" failures="0" time="0">
<testcase name="spin with the node (rate = 100.0074 rad/s, substeps = 20) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin with the node (rate = 100.0074 rad/s, substeps = 1) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin with the node (rate = 100.0074 rad/s, substeps = 3) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin with the node (rate = 314.1593 rad/s, substeps = 20) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin with the node (rate = 314.1593 rad/s, substeps = 1) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin with the node (rate = 314.1593 rad/s, substeps = 3) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin without it (rate = 100.0074 rad/s, substeps = 20) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin without it (rate = 100.0074 rad/s, substeps = 1) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin without it (rate = 100.0074 rad/s, substeps = 3) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin without it (rate = 314.1593 rad/s, substeps = 20) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin without it (rate = 314.1593 rad/s, substeps = 1) [direct]" classname="violent/marked-flywheel" time="0"/>
<testcase name="spin without it (rate = 314.1593 rad/s, substeps = 3) [direct]" classname="violent/marked-flywheel" time="0"/>
</testsuite>
<testsuite name="violent/pulled-rod" tests="36" skipped="0" errors="0" failures="0" time="0">
<testcase name="mean force in the first frame (substeps = 20) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="mean force in the first frame (substeps = 80) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the rod&apos;s impulse and the momentum left (substeps = 20) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the rod&apos;s impulse and the momentum left (substeps = 1) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the rod&apos;s impulse and the momentum left (substeps = 2) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the rod&apos;s impulse and the momentum left (substeps = 3) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the rod&apos;s impulse and the momentum left (substeps = 80) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the pin&apos;s impulse and the momentum left (substeps = 20) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the pin&apos;s impulse and the momentum left (substeps = 1) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the pin&apos;s impulse and the momentum left (substeps = 2) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the pin&apos;s impulse and the momentum left (substeps = 3) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="the pin&apos;s impulse and the momentum left (substeps = 80) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 20) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 1) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 2) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 3) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 5) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 10) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 40) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 80) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 100) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 150) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 200) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = peak, substeps = 400) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 20) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 1) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 2) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 3) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 5) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 10) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 40) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 80) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 100) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 150) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 200) [direct]" classname="violent/pulled-rod" time="0"/>
<testcase name="nothing breaks (judged = true, substeps = 400) [direct]" classname="violent/pulled-rod" time="0"/>
</testsuite>
<testsuite name="violent/seated-wheel" tests="21" skipped="0" errors="0" failures="0" time="0">
<testcase name="normal force (sunk = 4e-10 m, half = 2°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 4e-10 m, half = 0.5°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 4e-10 m, half = 10°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 0 m, half = 2°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 0 m, half = 0.5°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 0 m, half = 10°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = -1e-9 m, half = 2°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = -1e-9 m, half = 0.5°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = -1e-9 m, half = 10°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 1e-9 m, half = 2°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 1e-9 m, half = 0.5°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="normal force (sunk = 1e-9 m, half = 10°) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 0.1, substeps = 20) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 0.1, substeps = 1) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 0.1, substeps = 3) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 1, substeps = 20) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 1, substeps = 1) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 1, substeps = 3) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 5, substeps = 20) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 5, substeps = 1) [direct]" classname="violent/seated-wheel" time="0"/>
<testcase name="slowing (mu = 5, substeps = 3) [direct]" classname="violent/seated-wheel" time="0"/>
</testsuite>
<testsuite name="violent/skid" tests="32" skipped="0" errors="0" failures="0" time="0">
<testcase name="stopping distance (mu = 1, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 1, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 1, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 1, n = 3) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 0.4, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 0.4, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 0.4, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 0.4, n = 3) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 2, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 2, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 2, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 2, n = 3) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 5, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 5, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 5, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="stopping distance (mu = 5, n = 3) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 1, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 1, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 1, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 1, n = 3) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 0.4, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 0.4, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 0.4, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 0.4, n = 3) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 2, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 2, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 2, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 2, n = 3) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 5, n = 20) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 5, n = 1) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 5, n = 2) [direct]" classname="violent/skid" time="0"/>
<testcase name="way lost by going backwards (mu = 5, n = 3) [direct]" classname="violent/skid" time="0"/>
</testsuite>
<testsuite name="violent/spin-up" tests="40" skipped="0" errors="0" failures="0" time="0">
<testcase name="mean torque in the first frame (cap = 20 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 20 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 20 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 20 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 20 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 1 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 1 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 1 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 1 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 1 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 5 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 5 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 5 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 5 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 5 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 2000 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 2000 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 2000 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 2000 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="mean torque in the first frame (cap = 2000 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 20 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 20 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 20 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 20 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 20 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 1 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 1 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 1 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 1 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 1 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 5 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 5 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 5 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 5 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 5 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 2000 N*m, substeps = 20) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 2000 N*m, substeps = 1) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 2000 N*m, substeps = 2) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 2000 N*m, substeps = 3) [direct]" classname="violent/spin-up" time="0"/>
<testcase name="top speed (cap = 2000 N*m, substeps = 80) [direct]" classname="violent/spin-up" time="0"/>
</testsuite>
<testsuite name="violent/thrown-cube" tests="28" skipped="0" errors="0" failures="0" time="0">
<testcase name="speed while it stays flat (mu = 0.5, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0.5, n = 1) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0.5, n = 3) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0, n = 1) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0, n = 3) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0.98, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0.98, n = 1) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="speed while it stays flat (mu = 0.98, n = 3) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0.5, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0.5, n = 1) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0.5, n = 3) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0, n = 1) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0, n = 3) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0.98, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0.98, n = 1) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="load on the front corner (mu = 0.98, n = 3) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="tilt at friction 1.02 (n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="tilt at friction 1.02 (n = 80) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="tilt at friction 1.05 (n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="tilt at friction 1.05 (n = 80) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="tilt at friction 1.2 (n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="tilt at friction 1.2 (n = 80) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="spin after it trips (mu = 2, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="spin after it trips (mu = 2, n = 80) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="spin after it trips (mu = 5, n = 20) [direct]" classname="violent/thrown-cube" time="0"/>
<testcase name="spin after it trips (mu = 5, n = 80) [direct]" classname="violent/thrown-cube" time="0"/>
</testsuite>
<testsuite name="violent/wedged-wheel" tests="60" skipped="0" errors="0" failures="0" time="0">
<testcase name="normal force (half = 30°, mu = 0.9, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0.9, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0.9, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0.9, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0.9, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 0, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 5, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 5, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 5, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 5, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 30°, mu = 5, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0.9, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0.9, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0.9, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0.9, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0.9, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 0, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 5, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 5, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 5, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 5, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="normal force (half = 5°, mu = 5, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0.9, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0.9, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0.9, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0.9, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0.9, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 0, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 5, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 5, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 5, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 5, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 30°, mu = 5, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0.9, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0.9, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0.9, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0.9, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0.9, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 0, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 5, substeps = 20) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 5, substeps = 1) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 5, substeps = 2) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 5, substeps = 3) [direct]" classname="violent/wedged-wheel" time="0"/>
<testcase name="height (half = 5°, mu = 5, substeps = 80) [direct]" classname="violent/wedged-wheel" time="0"/>
</testsuite>
<testsuite name="wheels/concave-corner" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="height on a ramp (turn = 30°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="height on a ramp (turn = 45°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="height on a ramp (turn = 60°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="height at a wall [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="distance from the ground (turn = 30°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="distance from the ground (turn = 60°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="distance from the ground (turn = 90°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="energy gained (turn = 30°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="energy gained (turn = 60°) [direct]" classname="wheels/concave-corner" time="0"/>
<testcase name="energy gained (turn = 90°) [direct]" classname="wheels/concave-corner" time="0"/>
</testsuite>
<testsuite name="wheels/convex-corner" tests="3" skipped="0" errors="0" failures="0" time="0">
<testcase name="flight from the edge [direct]" classname="wheels/convex-corner" time="0"/>
<testcase name="distance while it pivots [direct]" classname="wheels/convex-corner" time="0"/>
<testcase name="energy while it pivots [direct]" classname="wheels/convex-corner" time="0"/>
</testsuite>
<testsuite name="wheels/groove" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="normal force (side = 45°) [direct]" classname="wheels/groove" time="0"/>
<testcase name="normal force (side = 60°) [direct]" classname="wheels/groove" time="0"/>
<testcase name="normal force (side = 80°) [direct]" classname="wheels/groove" time="0"/>
<testcase name="height (side = 45°) [direct]" classname="wheels/groove" time="0"/>
<testcase name="height (side = 60°) [direct]" classname="wheels/groove" time="0"/>
<testcase name="height (side = 80°) [direct]" classname="wheels/groove" time="0"/>
</testsuite>
<testsuite name="wheels/rolling" tests="10" skipped="0" errors="0" failures="0" time="0">
<testcase name="rolling downhill [direct]" classname="wheels/rolling" time="0"/>
<testcase name="spin in a skid [direct]" classname="wheels/rolling" time="0"/>
<testcase name="acceleration (slope = 5°) [direct]" classname="wheels/rolling" time="0"/>
<testcase name="acceleration (slope = 25°) [direct]" classname="wheels/rolling" time="0"/>
<testcase name="acceleration (slope = 45°) [direct]" classname="wheels/rolling" time="0"/>
<testcase name="acceleration (slope = 65°) [direct]" classname="wheels/rolling" time="0"/>
<testcase name="acceleration (slope = 72°) [direct]" classname="wheels/rolling" time="0"/>
<testcase name="acceleration (slope = 85°) [direct]" classname="wheels/rolling" time="0"/>
<testcase name="spin while it slips downhill [direct]" classname="wheels/rolling" time="0"/>
<testcase name="slope at which it slips [direct]" classname="wheels/rolling" time="0"/>
</testsuite>
<testsuite name="wheels/seams" tests="9" skipped="0" errors="0" failures="0" time="0">
<testcase name="path (pieces = 200) [direct]" classname="wheels/seams" time="0"/>
<testcase name="path (pieces = 1) [direct]" classname="wheels/seams" time="0"/>
<testcase name="normal force (speed = 5 m/s) [direct]" classname="wheels/seams" time="0"/>
<testcase name="normal force (speed = 0 m/s) [direct]" classname="wheels/seams" time="0"/>
<testcase name="vertical speed [direct]" classname="wheels/seams" time="0"/>
<testcase name="the same spin as on one piece [direct]" classname="wheels/seams" time="0"/>
<testcase name="speed after a start 0.1 m inside the ground [direct]" classname="wheels/seams" time="0"/>
<testcase name="height after that start [direct]" classname="wheels/seams" time="0"/>
<testcase name="zero radius [direct]" classname="wheels/seams" time="0"/>
</testsuite>
<testsuite name="wheels/step" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="speed on top [direct]" classname="wheels/step" time="0"/>
<testcase name="least speed that climbs (H = 0.02 m) [direct]" classname="wheels/step" time="0"/>
<testcase name="least speed that climbs (H = 0.04 m) [direct]" classname="wheels/step" time="0"/>
<testcase name="least speed that climbs (H = 0.06 m) [direct]" classname="wheels/step" time="0"/>
<testcase name="distance from the ground (v = 1.4 m/s) [direct]" classname="wheels/step" time="0"/>
<testcase name="distance from the ground (v = 0.7 m/s) [direct]" classname="wheels/step" time="0"/>
</testsuite>
<testsuite name="wheels/tunnelling" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="path (v = 10 m/s, substeps = 20) [direct]" classname="wheels/tunnelling" time="0"/>
<testcase name="path (v = 10 m/s, substeps = 1) [direct]" classname="wheels/tunnelling" time="0"/>
<testcase name="path (v = 100 m/s, substeps = 20) [direct]" classname="wheels/tunnelling" time="0"/>
<testcase name="path (v = 100 m/s, substeps = 1) [direct]" classname="wheels/tunnelling" time="0"/>
<testcase name="path (v = 1000 m/s, substeps = 20) [direct]" classname="wheels/tunnelling" time="0"/>
<testcase name="path (v = 1000 m/s, substeps = 1) [direct]" classname="wheels/tunnelling" time="0"/>
</testsuite>
<testsuite name="studies" tests="6" skipped="0" errors="0" failures="0" time="0">
<testcase name="accuracy" classname="studies" time="0"/>
<testcase name="converge" classname="studies" time="0"/>
<testcase name="fuzz" classname="studies" time="0"/>
<testcase name="library" classname="studies" time="0"/>
<testcase name="nearby" classname="studies" time="0"/>
<testcase name="sensitivity" classname="studies" time="0"/>
</testsuite>
<testsuite name="skipped" tests="9" skipped="9" errors="0" failures="0" time="0">
<testcase name="contact/bin: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="contact/pyramid-hit: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="timing/cantilever-127: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="timing/frame-127: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="timing/lattice-20x20: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="timing/spoked-wheel-100: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="timing/train-300: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="timing/warren-1279: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
<testcase name="timing/warren-12799: classic and gauss-seidel" classname="skipped" time="0">
            <skipped message="the case leaves out the slow solvers"/>
        </testcase>
</testsuite>
<testsuite name="evidence" tests="0" skipped="0" errors="0" failures="0" time="0">
        <properties>
            <property name="theory" value="1461"/>
            <property name="published" value="32"/>
            <property name="experiment" value="18"/>
            <property name="conservation" value="214"/>
            <property name="self" value="23"/>
            <property name="goal" value="239"/>
            <property name="refusal" value="18"/>
            <property name="timing" value="32"/>
        </properties>
</testsuite>
</testsuites>

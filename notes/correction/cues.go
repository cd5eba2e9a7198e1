package correction

// A cue is one kind of evidence. It weighs the same in every language, so what
// is learnt where there is data holds where there is none.
type cue struct {
	name   string // stored in captures: never rename one
	family Family
	prior  int // the weight by judgement alone
	weight int // the prior, moved as far as labelled prompts justify (TestFit)
}

// Saying that it has been said, or done, before.
var (
	toldYou    = cue{"told-you", RepeatedMistake, 90, 94}
	onceMore   = cue{"once-more", RepeatedMistake, 80, 81}
	neverAgain = cue{"never-again", RepeatedMistake, 65, 68}
	reminder   = cue{"reminder", RepeatedMistake, 45, 45}
)

// Saying no.
var (
	openingNo   = cue{"opening-no", Negation, 75, 58}
	bareNo      = cue{"bare-no", Negation, 35, 31}
	notThat     = cue{"not-that", Negation, 75, 75}
	stopDoing   = cue{"stop-doing", Negation, 85, 86}
	openingDont = cue{"opening-dont", Negation, 40, 45}
	doNot       = cue{"do-not", Negation, 40, 40}
	shouldNot   = cue{"should-not", Negation, 45, 41}
	mustNot     = cue{"must-not", Negation, 25, 30}
	wrong       = cue{"wrong", Negation, 85, 85}
	flawed      = cue{"flawed", Negation, 50, 60}
	wontWork    = cue{"wont-work", Negation, 55, 53}
)

// Naming what to do in its place.
var (
	thisNotThat = cue{"this-not-that", Alternative, 80, 77}
	contrast    = cue{"contrast", Alternative, 45, 42}
	instead     = cue{"instead", Alternative, 35, 31}
	useInstead  = cue{"use-instead", Alternative, 45, 48}
	shouldBe    = cue{"should-be", Alternative, 25, 16}
	betterWay   = cue{"better-way", Alternative, 45, 48}
)

// Setting a fact straight.
var (
	iThought    = cue{"i-thought", WrongAssumption, 75, 77}
	misread     = cue{"misread", WrongAssumption, 85, 85}
	weDont      = cue{"we-dont", WrongAssumption, 55, 61}
	counterFact = cue{"counter-fact", WrongAssumption, 25, 13}
	already     = cue{"already", WrongAssumption, 45, 41}
	onPurpose   = cue{"on-purpose", WrongAssumption, 70, 72}
	actually    = cue{"actually", WrongAssumption, 35, 40}
)

// Taking the work back.
var (
	undo      = cue{"undo", Override, 70, 64}
	iUndid    = cue{"i-undid", Override, 75, 77}
	wasBetter = cue{"was-better", Override, 60, 60}
	halt      = cue{"halt", Override, 40, 45}
	leaveIt   = cue{"leave-it", Override, 45, 41}
	redo      = cue{"redo", Override, 35, 31}
)

// Asking for less.
var (
	notAsked     = cue{"not-asked", TooMuch, 90, 90}
	overdone     = cue{"overdone", TooMuch, 75, 76}
	notNeeded    = cue{"not-needed", TooMuch, 60, 62}
	reallyNeeded = cue{"really-needed", TooMuch, 60, 64}
	less         = cue{"less", TooMuch, 30, 36}
)

// Saying what was meant.
var (
	iMeant    = cue{"i-meant", Clarification, 85, 89}
	toBeClear = cue{"to-be-clear", Clarification, 45, 50}
)

// Stating a taste or a standing rule.
var (
	dislike      = cue{"dislike", Preference, 75, 82}
	dontWant     = cue{"dont-want", Preference, 60, 80}
	prefer       = cue{"prefer", Preference, 40, 39}
	standingRule = cue{"standing-rule", Preference, 75, 77}
	writeItDown  = cue{"write-it-down", Preference, 70, 77}
	houseRule    = cue{"house-rule", Preference, 40, 40}
)

// Pointing at what the agent did, or left out.
var (
	youForgot   = cue{"you-forgot", Omission, 80, 80}
	missing     = cue{"missing", Omission, 25, 23}
	whyDidYou   = cue{"why-did-you", Challenge, 80, 87}
	whyThis     = cue{"why-this", Challenge, 40, 41}
	yourWork    = cue{"your-work", Challenge, 30, 22}
	youDid      = cue{"you-did", Challenge, 45, 42}
	youBroke    = cue{"you-broke", Challenge, 80, 80}
	doubt       = cue{"doubt", Challenge, 45, 42}
	shouldntIt  = cue{"shouldnt-it", Challenge, 50, 49}
	stillBroken = cue{"still-broken", Failure, 35, 31}
)

// Tone.
var (
	objection     = cue{"objection", Tone, 30, 44}
	pointing      = cue{"pointing", Tone, 20, 23}
	hesitation    = cue{"hesitation", Tone, 15, 33}
	annoyance     = cue{"annoyance", Tone, 35, 37}
	negative      = cue{"negative", Tone, 10, 3}
	approval      = cue{"approval", Tone, -10, -18}
	reassurance   = cue{"reassurance", Tone, -40, -42}
	holdOff       = cue{"hold-off", Tone, -45, -53}
	ownMistake    = cue{"own-mistake", Tone, -35, -35}
	ownSlip       = cue{"own-slip", Tone, -110, -110}
	ownPlan       = cue{"own-plan", Tone, -55, -55}
	namedChange   = cue{"named-change", Tone, -60, -60}
	newTask       = cue{"new-task", Tone, -15, -8}
	specification = cue{"specification", Tone, -35, -36}
	relayed       = cue{"relayed", Tone, -35, -34}
	inquiry       = cue{"inquiry", Tone, -15, -11}
	bugReport     = cue{"bug-report", Tone, -15, -11}
)

// What is known beside the wording; see context.go.
var (
	upFront      = cue{"up-front", Context, 25, 38}
	buried       = cue{"buried", Context, -15, -10}
	longMessage  = cue{"long-message", Context, -15, -5}
	veryLong     = cue{"very-long-message", Context, -25, -23}
	scattered    = cue{"scattered", Context, -20, -19}
	lesson       = cue{"lesson", Context, 15, 15}
	inPassing    = cue{"in-passing", Context, -40, -40}
	impersonal   = cue{"impersonal", Context, -50, -50}
	numbered     = cue{"numbered-answers", Context, -40, -40}
	answer       = cue{"answers-question", Context, -45, -80}
	echo         = cue{"echoes-agent", Context, 10, 3}
	rejectedCall = cue{"rejected-call", Context, 45, 45}
)

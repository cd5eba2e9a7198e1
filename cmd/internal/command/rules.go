package command

import (
	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/rules"
	"wtguard/gate"
)

func rulesCommands() []*cli.Command {
	return []*cli.Command{{
		Name:  "rules",
		Usage: "turn written rules and recurring corrections into checks, and manage them",
		Description: "A rule goes from candidate (no effect) to trial (it warns) to stable (it blocks),\n" +
			"and only a person moves it. Start with: wtguard rules review",
		Subcommands: []*cli.Command{
			rulesListCommand(), rulesShowCommand(), rulesDraftCommand(), rulesEditCommand(), rulesTestCommand(), rulesReviewCommand(),
			rulesStageCommand(rules.Promote, "move a rule one stage up, after testing it"),
			rulesStageCommand(rules.Demote, "move a rule one stage down"),
			rulesStageCommand(rules.Archive, "retire a rule"),
			rulesDeleteCommand(),
		},
	}, checkCommand()}
}

// openRules returns the rules of the clone that the command runs in. transcripts may
// name those to replay in place of its own.
func openRules(transcripts []string) (*rules.Set, error) {
	place, store, err := notesHere()
	if err != nil {
		return nil, err
	}
	set, err := rules.Open(place.Repo, store)
	set.Shell, set.Tree, set.Transcripts = all.Shell(), place.Tree, transcripts
	return set, err
}

// rulesHere is [openRules] with the evidence for each rule.
// Outside a repository there are only the personal rules, and no history to review.
func rulesHere(c *cli.Context) (*rules.Set, error) {
	set, err := openRules(c.StringSlice("transcripts"))
	if set == nil && wantsPersonalRules(c) {
		set, err = rules.Open(nil, nil)
		set.Shell = all.Shell()
	}
	if err == nil {
		set.Since, err = sinceOption(c)
	}
	if err != nil {
		return nil, err
	}
	return set, set.LoadEvidence(rules.Depth)
}

// wantsPersonalRules reports whether a command has a meaning outside a repository.
func wantsPersonalRules(c *cli.Context) bool {
	switch c.Command.Name {
	case "draft":
		return draftsPersonal(c)
	case "review":
		return false
	}
	return gate.IsPersonal(c.Args().First()) || len(config.PersonalRules()) > 0
}

func transcriptsFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "transcripts", Usage: "replay the transcripts at `PATH`, in place of this repository's own", TakesFile: true}
}

// ruleArgument returns the rule that the command's one argument names.
func ruleArgument(c *cli.Context) (*rules.Set, *rules.Entry, error) {
	if c.NArg() != 1 {
		return nil, nil, usageErrorf(c, "give the ID of one rule")
	}
	set, err := rulesHere(c)
	if err != nil {
		return nil, nil, err
	}
	entry, err := set.Find(c.Args().First())
	return set, entry, err
}

func warnOfEach(notices []string) {
	for _, notice := range notices {
		warn(notice)
	}
}

func warnOfProblems(problems []config.Problem) {
	for _, problem := range problems {
		warn(problem.String())
	}
}

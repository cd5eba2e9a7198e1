package command

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
	"wtguard/gate"
	"wtguard/notes/rule"
)

func rulesDraftCommand() *cli.Command {
	return &cli.Command{
		Name:  "draft",
		Usage: "make a candidate, which has no effect until a person promotes it",
		Description: "ID is that of a written rule, from wtguard audit, or of a capture.\n" +
			"A check is proposed where the wording allows one, as in \"use pnpm, not npm\" or\n" +
			"\"never edit src/gen/\". With both ID and --directive, the rule has your words\n" +
			"and that pattern's captures. A draft may replace another candidate.",
		ArgsUsage: "ID [--directive TEXT] | --directive TEXT | --from FILE",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "directive", Usage: "draft from the instruction `TEXT`"},
			&cli.StringFlag{Name: "from", Usage: "take the whole rule from `FILE`; - is standard input", TakesFile: true},
			&cli.StringFlag{Name: "id", Usage: "call the rule `NAME`"},
			&cli.BoolFlag{Name: "user", Usage: "make it a personal rule, user:NAME, for all your repositories"},
			jsonFlag(),
		},
		Action: rulesDraft,
	}
}

func rulesDraft(c *cli.Context) error {
	sources := c.NArg()
	for _, flag := range []string{"directive", "from"} {
		if strings.TrimSpace(c.String(flag)) != "" {
			sources++
		}
	}
	if worded := c.NArg() == 1 && c.IsSet("directive") && !c.IsSet("from"); sources != 1 && !worded {
		return usageErrorf(c, "give one of ID, --directive TEXT and --from FILE")
	}
	if err := rules.CheckID(c.String("id")); c.IsSet("id") && err != nil {
		return usageErrorf(c, "%w", err)
	}
	set, err := rulesHere(c)
	if err != nil {
		return err
	}
	set.DraftsPersonal = draftsPersonal(c)
	draft, err := chooseDraft(c, set)
	if err != nil {
		return err
	}
	e, notices, err := set.SaveDraft(draft)
	if warnOfEach(notices); err != nil {
		return err
	}
	if c.Bool("json") {
		return writeStoredJSON(c.App.Writer, e.Row())
	}
	printer := rules.NewPrinter(os.Stdout)
	printer.Heading(e)
	printer.Rule(e.Rule)
	printer.Captures(e.Seen, 3)
	next := "change it: wtguard rules edit " + e.ID
	if e.HasCheck() {
		next += "\n  see what it would have hit: wtguard rules test " + e.ID
	}
	warn("drafted; it has no effect yet\n  " + next + "\n  put it on trial: wtguard rules promote " + e.ID)
	return nil
}

func draftsPersonal(c *cli.Context) bool { return c.Bool("user") || gate.IsPersonal(c.String("id")) }

func chooseDraft(c *cli.Context, set *rules.Set) (rules.Draft, error) {
	id, name := c.String("id"), c.String("from")
	switch {
	case c.Args().Present():
		draft, err := set.DraftFrom(c.Args().First(), id)
		if directive := strings.TrimSpace(c.String("directive")); err == nil && directive != "" {
			draft = set.Reworded(draft, directive, id)
		}
		return draft, err
	case name == "":
		return set.DraftFromDirective(c.String("directive"), id), nil
	}
	file := os.Stdin
	if name == "-" {
		name = "stdin"
	} else {
		var err error
		if file, err = os.Open(name); err != nil {
			return rules.Draft{}, err
		}
		defer file.Close()
		id = cmp.Or(id, rule.IDOfFile(filepath.Base(name)))
	}
	content, err := io.ReadAll(io.LimitReader(file, 1<<20+1))
	if err != nil {
		return rules.Draft{}, fmt.Errorf("read %s: %w", name, err)
	}
	return set.DraftFromFile(name, content, id)
}

package command

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/notes"
	"wtguard/notes/redact"
)

// checkFormat prints the outcome of a check.
type checkFormat func(io.Writer, *rules.Checked) error

const tooLarge = "not checked: larger than 32 MiB"

// matchedText is redacted: a rule may be about secrets, and the log of a CI run
// is widely read.
func matchedText(f githooks.Finding) string {
	return term.Line(cmp.Or(redact.Text(f.Text), f.Lacks), 500)
}

func location(f githooks.Finding) string {
	where := gate.Match{Path: f.Path, Line: f.Line}.String()
	if f.Commit == "" {
		return where
	}
	return strings.TrimSpace("commit " + notes.Short(f.Commit) + " " + where)
}

func warnOfUnchecked(checked *rules.Checked) {
	warnOfProblems(checked.Problems)
	for _, path := range checked.TooLarge {
		warn(path + ": " + tooLarge)
	}
}

func checkAsText(w io.Writer, checked *rules.Checked) error {
	warnOfUnchecked(checked)
	style := term.StyleFor(w)
	for _, f := range checked.Findings {
		label := style.Yellow("warning")
		if f.Rule.Blocks {
			label = style.Red("error")
		}
		fmt.Fprintf(w, "%s: %s: rule %s: %s\n", style.Bold(location(f)), label, f.Rule.ID, term.Line(f.Rule.Directive, 2000))
		if text := matchedText(f); text != "" {
			fmt.Fprintln(w, "    "+text)
		}
	}
	_, err := fmt.Fprintln(w, term.Clean(checked.Summary()))
	return err
}

type findingRow struct {
	Rule      string `json:"rule"`
	Verdict   string `json:"verdict"` // deny or warn
	Directive string `json:"directive"`
	Commit    string `json:"commit,omitempty"`
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitempty"`
	Text      string `json:"text"`
}

func checkAsJSON(w io.Writer, checked *rules.Checked) error {
	warnOfUnchecked(checked)
	for _, f := range checked.Findings {
		verdict := gate.Warn
		if f.Rule.Blocks {
			verdict = gate.Deny
		}
		if err := writeStoredJSON(w, findingRow{f.Rule.ID, verdict.String(), f.Rule.Directive, f.Commit, f.Path, f.Line, matchedText(f)}); err != nil {
			return err
		}
	}
	warn(checked.Summary())
	return nil
}

// checkAsAnnotations prints a branch's own text only inside annotations, where
// the runner cannot take it for a command.
func checkAsAnnotations(w io.Writer, checked *rules.Checked) error {
	for _, p := range checked.Problems {
		fmt.Fprintln(w, annotation{isError: p.Newer, file: p.File, line: p.Line, title: "wtguard", message: p.Message})
	}
	for _, path := range checked.TooLarge {
		fmt.Fprintln(w, annotation{file: path, title: "wtguard", message: tooLarge})
	}
	for _, f := range checked.Findings {
		// The job's log shows the message alone, so that names the place too.
		message := term.Line(f.Rule.Directive, 2000) + "\n" + strings.TrimSuffix(location(f)+": "+matchedText(f), ": ")
		fmt.Fprintln(w, annotation{isError: f.Rule.Blocks, file: f.Path, line: f.Line, title: "wtguard rule " + f.Rule.ID, message: message})
	}
	_, err := fmt.Fprintln(w, term.Clean(checked.Summary()))
	return err
}

// annotation is a workflow command of GitHub Actions.
type annotation struct {
	isError        bool
	file           string // from the repository's root
	line           int
	title, message string
}

func (a annotation) String() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	command := "::warning "
	if a.isError {
		command = "::error "
	}
	if a.file != "" {
		command += "file=" + property.Replace(a.file) + ","
	}
	if a.line > 0 {
		command += "line=" + strconv.Itoa(a.line) + ","
	}
	return term.Clean(command + "title=" + property.Replace(a.title) + "::" + data.Replace(a.message))
}

package shell

import (
	"cmp"

	"wtguard/internal/applypatch"
)

func (c *call) applyPatch() {
	patch := c.stdin
	if len(c.args) > 0 {
		patch = c.args[0]
	} else if patch == hole {
		patch = c.content(c.stdinFile)
	}
	if !spend(&c.budget.parsed, len(patch)) {
		return
	}
	for _, file := range applypatch.Read(patch) {
		if file.Op == applypatch.Create {
			c.writeText(Create, file.Path, file.Text)
		} else if file.Op == applypatch.Remove || file.MoveTo != "" {
			c.write(Remove, file.Path)
		}
		if file.Op != applypatch.Edit {
			continue
		}
		if t, ok := c.aim(c.name, Edit, cmp.Or(file.MoveTo, file.Path)); ok {
			t.Text = Display(file.Added())
			c.report(t, hole)
		}
	}
}

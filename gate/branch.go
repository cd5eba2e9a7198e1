package gate

import "wtguard/worktree"

// Move is a change to a protected branch, in this clone or on a remote.
type Move struct {
	Kind   MoveKind
	Branch string // the protected branch's short name
	Source string // what is pushed onto it, for PushOther
	Agent  bool
}

// MoveKind says how a branch moves. Its first commit, its first push and a pull
// from a remote always pass, and so have no kind.
type MoveKind int

// The kinds of move.
const (
	MoveCommit MoveKind = iota // a commit made on it: amend, cherry-pick and revert too
	MoveMerge                  // a local merge into it, fast-forward and squash too
	MoveOther                  // reset, rebase, update-ref and the like
	MoveDelete
	PushOwn   // the branch itself, fast-forward
	PushOther // another branch or commit onto it
	PushForce
	PushDelete
)

// Judge returns the verdict on a move. Ask is for an agent's landing, which
// a git hook lets through only if the gate has put it to the person.
func (p *Policy) Judge(m Move) Verdict {
	return p.enforce(p.judge(m))
}

func (p *Policy) judge(m Move) Verdict {
	branch := "protected branch " + m.Branch
	switch m.Kind {
	case MoveCommit:
		if p.Direct == DirectAnyone || p.Direct == DirectPerson && !m.Agent {
			return pass("a commit on " + branch + " is allowed by gate.direct")
		}
		v := deny(CauseProtectedBranch, "a commit on "+branch, "commit on a branch of your own: git switch -c <branch>")
		if !m.Agent {
			v.Hints = append(v.Hints, "to let people and their release tools commit here: wtguard config set gate.direct person")
		}
		return v
	case MoveMerge:
		return p.landing(m, "merging into "+branch)
	case PushOwn:
		return p.landing(m, "pushing "+branch)
	case MoveOther:
		if m.Agent || p.Land == LandRemote {
			return deny(CauseProtectedBranch, "moving "+branch, p.howToLand(m.Branch))
		}
	case MoveDelete:
		if m.Agent || p.Land == LandRemote {
			return deny(CauseProtectedBranch, "deleting "+branch, "to bring it up to date instead, pull it")
		}
	case PushOther:
		return deny(CauseProtectedBranch, "pushing "+m.Source+" onto "+branch,
			"push it under its own name: git push -u <remote> HEAD", p.howToLand(m.Branch))
	case PushForce:
		return deny(CauseProtectedBranch, "this push would drop commits from the remote's "+branch,
			"take them in first, then push without force: git pull --rebase")
	case PushDelete:
		return deny(CauseProtectedBranch, "deleting "+branch+" on the remote",
			"if it is no longer needed, take it out of gate.protected first")
	}
	return pass("a person may move " + branch)
}

// UnderCheckout returns the refusal of an agent's move of a protected branch that
// leaves the files of its checkout behind.
func (p *Policy) UnderCheckout(branch string, tree *worktree.Tree) Verdict {
	return p.enforce(deny(CauseProtectedBranch,
		"protected branch "+branch+" is checked out in "+describe(tree)+", whose files would not follow this move",
		"bring it up to date there: git -C "+Quote(tree.Root)+" pull"))
}

// Unasked returns the refusal of a landing that reaches git with nobody having been
// asked. question is what [Policy.Judge] said of it.
func (p *Policy) Unasked(question Verdict) Verdict {
	hints := []string{
		"run git merge or git push as a plain shell command, with nothing in scripts or variables, so that the gate can ask",
		"a person can run it in a terminal of their own",
	}
	if p.Unattended {
		hints = hints[1:]
	}
	return p.enforce(deny(CauseLanding, question.Reason+" needs a person's yes, and nobody was asked", hints...))
}

func (p *Policy) landing(m Move, what string) Verdict {
	switch {
	case p.Land == LandRemote:
		return deny(CauseLanding, what+`, and gate.land is "remote"`, p.howToLand(m.Branch))
	case p.Land == LandPerson && m.Agent:
		return Verdict{Decision: Ask, Cause: CauseLanding, Reason: what}
	}
	return pass(what + " is allowed by gate.land")
}

func (p *Policy) howToLand(branch string) string {
	if p.Land == LandRemote {
		return "push your branch, merge it on the remote, then run git pull on " + branch
	}
	return "to land work, merge it where " + branch + " is checked out: git merge <branch>"
}

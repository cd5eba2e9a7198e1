package githooks

import (
	"bytes"
	"slices"
	"strconv"
	"time"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// maxBlob is the size past which a file's lines are not checked.
const maxBlob = 32 << 20

// Scan runs the checks on files, added lines and messages over what git holds. Its
// methods add to the results.
type Scan struct {
	Git   git.Runner
	Rules *gate.Rules
	// Tree is the worktree whose branch is checked. If it is nil or detached, the
	// branch is unknown.
	Tree *worktree.Tree
	// Since leaves older commits out of [Scan.Recent], unless it is zero.
	Since time.Time

	Findings []Finding // those that break a rule
	Excused  []Finding
	Commits  int      // how many were read
	TooLarge []string // files whose lines were not checked

	kept []Finding
}

// Finding is a hit in a commit. Commit is empty for the index, and for the sum
// of a range.
type Finding struct {
	gate.Hit
	Commit string
}

// Staged checks the files and lines that the index adds.
func (s *Scan) Staged(tree *worktree.Tree) error {
	files, err := stagedFiles(s.Git, tree, findRenames...)
	if err != nil {
		return err
	}
	return s.judge(0, changeSet{files: files, unknown: gate.KeyMessage})
}

// Range checks the message and the files of each commit that tip has and base lacks,
// and the lines that tip has added since fork. A line that came and went is no finding.
func (s *Scan) Range(base, fork, tip string) error {
	diff, err := rawDiff(s.Git, "diff-tree", slices.Concat([]string{"-r"}, findRenames, []string{fork, tip, "--"})...)
	if err != nil {
		return err
	}
	sets, err := commits(s.Git, "--reverse", base+".."+tip)
	if err != nil {
		return err
	}
	s.Commits += len(sets)
	if err := s.judgeLines(0, changeSet{files: diff[""]}); err != nil {
		return err
	}
	if err := s.applyMessages(sets); err != nil {
		return err
	}
	s.judgeTogether(diff[""], sets)
	return s.judge(gate.KeyMessage, sets...)
}

// applyMessages takes back the findings in the sum of a range that the message of
// the commit which brought them excuses.
func (s *Scan) applyMessages(sets []changeSet) error {
	if len(s.Findings) == 0 {
		return nil
	}
	each := &Scan{Git: s.Git, Rules: s.Rules, Tree: s.Tree}
	err := each.judgeLines(0, sets...)
	for _, allowed := range slices.Concat(each.Excused, each.kept) {
		i := slices.IndexFunc(s.Findings, func(f Finding) bool {
			return f.Rule == allowed.Rule && f.Path == allowed.Path && f.Text == allowed.Text
		})
		if i < 0 {
			continue
		}
		if s.Findings = slices.Delete(s.Findings, i, i+1); allowed.Outcome == gate.Excused {
			s.Excused = append(s.Excused, allowed)
		}
	}
	return err
}

// judgeTogether runs the rules by which one file has to change with another.
func (s *Scan) judgeTogether(files []fileChange, sets []changeSet) {
	var history gate.History
	for _, file := range files {
		if history = append(history, gate.Event{Kind: gate.Changed, Name: file.path}); file.deleted {
			history[len(history)-1].Kind = gate.Removed
		}
	}
	subject := s.subject(changeSet{})
	subject.Origin = gate.FromRange
	subject.Scene.History = func() (gate.History, bool) { return history, true }
	subject.Scene.Differing = func(string) ([]string, bool) { return nil, true }
	for _, set := range sets {
		subject.Message, subject.Excuses = subject.Message+set.message+"\n", append(subject.Excuses, set.excuses...)
	}
	s.match(changeSet{}, subject, 0)
}

// Recent checks each of the latest commits of the local branches by itself.
func (s *Scan) Recent(count int) error {
	selection := []string{"--no-merges", "--max-count=" + strconv.Itoa(count), "--exclude=" + gate.PolicyBranch, "--branches"}
	if !s.Since.IsZero() {
		selection = append(selection, "--since="+s.Since.Format(time.RFC3339))
	}
	sets, err := commits(s.Git, selection...)
	if err != nil {
		return err
	}
	s.Commits += len(sets)
	return s.judge(0, sets...)
}

// judge runs the checks on messages and on files, and those on lines that have the
// keys in need.
func (s *Scan) judge(need gate.Keys, sets ...changeSet) error {
	sets = slices.DeleteFunc(slices.Clone(sets), changeSet.namesItsRule)
	for _, set := range sets {
		s.match(set, s.subject(set), gate.KeyMessage)
		for _, file := range set.files {
			s.match(set, s.fileSubject(set, file), gate.KeyPaths)
		}
	}
	return s.judgeLines(need, sets...)
}

func (s *Scan) judgeLines(need gate.Keys, sets ...changeSet) error {
	var queue []queuedFile
	for _, set := range sets {
		for _, file := range set.files {
			if file.blob != "" && !slices.Contains(file.before, file.blob) && s.Rules.ReadsLines(file.path, need) {
				queue = append(queue, queuedFile{set, file})
			}
		}
	}
	return s.readLines(queue, need|gate.KeyAdded)
}

func (s *Scan) subject(set changeSet) *gate.Subject {
	scene := &gate.Scene{}
	if s.Tree != nil {
		scene.Branch = func(string) (string, bool) { return s.Tree.Head().Branch(), s.Tree.Head().Ref != "" }
	}
	return &gate.Subject{Origin: gate.FromCommit, Scene: scene, Message: set.message, Excuses: set.excuses, Unknown: set.unknown}
}

func (s *Scan) fileSubject(set changeSet, file fileChange) *gate.Subject {
	subject := s.subject(set)
	if subject.Path, subject.Op = file.path, gate.OpCommit; file.deleted {
		subject.Op = gate.OpDelete
	}
	return subject
}

func (s *Scan) match(set changeSet, subject *gate.Subject, need gate.Keys) {
	hits, _ := s.Rules.Find(subject, need)
	s.add(set, hits)
}

func (s *Scan) add(set changeSet, hits []gate.Hit) {
	for _, hit := range hits {
		list := [...]*[]Finding{gate.Broken: &s.Findings, gate.Kept: &s.kept, gate.Excused: &s.Excused}[hit.Outcome]
		*list = append(*list, Finding{hit, set.commit})
	}
}

type queuedFile struct {
	set changeSet
	fileChange
}

func (s *Scan) lineHits(q queuedFile, before, after []byte, need gate.Keys) []gate.Hit {
	subject := s.fileSubject(q.set, q.fileChange)
	subject.Change = gate.NewChange(func() (string, string) { return string(before), string(after) })
	hits, _ := s.Rules.Find(subject, need)
	return hits
}

// readLines reads all blobs through one process, and holds one file's at a time.
func (s *Scan) readLines(queue []queuedFile, need gate.Keys) error {
	var names []string
	for _, q := range queue {
		names = append(append(names, q.before...), q.blob)
	}
	if len(names) == 0 {
		return nil
	}
	var before []byte
	var deleted deletedLines
	parents, tooLarge := 0, false
	return s.Git.Blobs(names, maxBlob, func(blob git.Blob) (err error) {
		q := queue[0]
		if tooLarge = tooLarge || blob.Size > maxBlob; parents < len(q.before) {
			before, parents = appendLines(before, blob.Data), parents+1
			return nil
		}
		if tooLarge {
			s.TooLarge = append(s.TooLarge, q.path)
		} else if !isBinary(blob.Data) {
			hits := s.lineHits(q, before, blob.Data, need)
			// A new file may be an old one, renamed and changed past git's telling.
			if len(hits) > 0 && parents == 0 {
				err = deleted.read(s.Git, q.set)
				hits = s.lineHits(q, deleted.text, blob.Data, need)
			}
			s.add(q.set, hits)
		}
		queue, before, parents, tooLarge = queue[1:], before[:0], 0, false
		return err
	})
}

// deletedLines is the text of the files that one change set deletes.
type deletedLines struct {
	commit string
	known  bool
	text   []byte
}

func (d *deletedLines) read(run git.Runner, set changeSet) error {
	if d.known && d.commit == set.commit {
		return nil
	}
	*d = deletedLines{commit: set.commit, known: true}
	var names []string
	for _, file := range set.files {
		if file.blob == "" {
			names = append(names, file.before...)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return run.Blobs(names, maxBlob, func(blob git.Blob) error {
		if len(d.text) < maxBlob && !isBinary(blob.Data) {
			d.text = appendLines(d.text, blob.Data)
		}
		return nil
	})
}

func appendLines(text, more []byte) []byte {
	if text = append(text, more...); len(more) > 0 && !bytes.HasSuffix(more, []byte("\n")) {
		text = append(text, '\n')
	}
	return text
}

// isBinary is git's own test.
func isBinary(data []byte) bool { return bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0 }

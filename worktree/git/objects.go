package git

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Commit returns the id of the commit that rev names, or "" if it names none.
func (r Runner) Commit(rev string) string {
	id, err := r.Line("rev-parse", "--quiet", "--verify", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return ""
	}
	return id
}

// IsAncestor reports whether tip is base or descends from it. It is false if
// either commit is missing.
func (r Runner) IsAncestor(base, tip string) bool {
	return r.Run("merge-base", "--is-ancestor", "--end-of-options", base, tip) == nil
}

// IsZero reports whether id is git's way to write "no object", in any hash.
func IsZero(id string) bool { return strings.Trim(id, "0") == "" }

// WithIdentity returns a Runner that can make commits even where the user has
// not told git who they are.
func (r Runner) WithIdentity() Runner {
	if r.Run("var", "GIT_COMMITTER_IDENT") == nil {
		return r
	}
	return r.WithEnv("GIT_AUTHOR_NAME=wtguard", "GIT_AUTHOR_EMAIL=wtguard@localhost",
		"GIT_COMMITTER_NAME=wtguard", "GIT_COMMITTER_EMAIL=wtguard@localhost")
}

// Blob is an object read by [Runner.Blobs].
type Blob struct {
	Name string // as it was asked for
	ID   string // empty if there is no such blob
	Size int64
	Data []byte // nil if Size is over the limit
}

// Blobs reads the named objects with one process and hands each to visit, in
// order. A name is an id or REV:PATH, without a newline.
func (r Runner) Blobs(names []string, limit int64, visit func(Blob) error) error {
	if len(names) == 0 {
		return nil
	}
	request := strings.NewReader(strings.Join(names, "\n") + "\n")
	return r.WithStdin(request).stream(func(out io.Reader) error {
		in := bufio.NewReader(out)
		for _, name := range names {
			blob, err := readBlob(in, name, limit)
			if err != nil {
				return fmt.Errorf("read object %s: %w", name, err)
			}
			if err := visit(blob); err != nil {
				return err
			}
		}
		return nil
	}, "cat-file", "--batch", "--buffer")
}

func readBlob(in *bufio.Reader, name string, limit int64) (Blob, error) {
	blob := Blob{Name: name}
	header, err := in.ReadString('\n')
	if err != nil {
		return blob, err
	}
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil { // "NAME missing", or a word like it
		return blob, nil
	}
	unread := size + 1 // a newline follows the content
	if fields[1] == "blob" {
		blob.ID, blob.Size = fields[0], size
		if size <= limit {
			blob.Data = make([]byte, size)
			if _, err := io.ReadFull(in, blob.Data); err != nil {
				return blob, err
			}
			unread = 1
		}
	}
	_, err = io.CopyN(io.Discard, in, unread)
	return blob, err
}

package applypatch_test

import (
	"reflect"
	"strings"
	"testing"

	"wtguard/internal/applypatch"
)

func TestRead(t *testing.T) {
	type files = []applypatch.File
	for name, c := range map[string]struct {
		patch string
		want  files
	}{
		"every kind": {
			"*** Begin Patch\n*** Add File: new.txt\n+x\n+\n*** Update File: a.txt\n*** Move to: sub/b c.txt\n@@ func f\n one\n-two\n+2\n\n" +
				"@@\n-gone\n*** End of File\n*** Delete File: ../old.txt\n*** End Patch\n",
			files{
				{Path: "new.txt", Op: applypatch.Create, Text: "x\n\n"},
				{Path: "a.txt", Op: applypatch.Edit, MoveTo: "sub/b c.txt", Hunks: []applypatch.Hunk{{Old: "one\ntwo", New: "one\n2"}, {Old: "gone\n"}}},
				{Path: "../old.txt", Op: applypatch.Remove},
			},
		},
		"a patch that is quoted in a file": {
			"*** Begin Patch\n*** Update File: doc.md\n *** Add File: a\n+*** Delete File: b\n *** Move to: c\n*** End Patch",
			files{{Path: "doc.md", Op: applypatch.Edit, Hunks: []applypatch.Hunk{{
				Old: "*** Add File: a\n*** Move to: c", New: "*** Add File: a\n*** Delete File: b\n*** Move to: c",
			}}}},
		},
		"indented, with CRLF and no end": {
			"<<'EOF'\r\n*** Begin Patch\r\n  *** Delete File: a \r\n\t*** Add File:b\r\n+x",
			files{{Path: "a", Op: applypatch.Remove}, {Path: "b", Op: applypatch.Create, Text: "x\n"}},
		},
		"damaged in the middle": {
			"*** Add File: \n+x\n*** Frobnicate: y\nnonsense\n*** Update File: a\nnonsense\n",
			files{{Path: "a", Op: applypatch.Edit}},
		},
		"no patch": {"--- a/x\n+++ b/x\n+y\n", nil},
	} {
		if got := applypatch.Read(c.patch); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** Add File: c\n+z\n*** End Patch\n")
	f.Fuzz(func(t *testing.T, patch string) {
		for _, file := range applypatch.Read(patch) {
			if file.Path == "" || !strings.Contains(patch, file.Path) {
				t.Fatalf("the path %q is not in the patch", file.Path)
			}
		}
	})
}

package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func (c *call) tar() {
	a := grammar("~ x|extract|get c|create|r|append|u|update|A|concatenate|delete O|to-stdout O:to-command= f|file= C|directory|cd= remove-files " +
		"T|files-from|X|exclude-from|exclude|include|I|use-compress-program|b|blocking-factor|strip-components|transform|xform|owner|group|mode|" +
		"mtime|H|format|g|listed-incremental|N|newer|newer-mtime|V|label|K|L|sort|suffix|warning=").parse(dashed(c.args))
	dir := ""
	for _, next := range a.values("C") {
		if dir = c.under(dir, next); len(dir) > maxPath {
			return
		}
	}
	if a.has("x") && !a.has("O") {
		c.writeInto(cmp.Or(dir, "."))
	}
	if archive := a.value("f"); a.has("c") && archive != "-" {
		c.write(Create, archive)
	}
	if a.has("remove-files") {
		for _, name := range a.operands {
			c.writeTree(Remove, c.under(dir, name))
		}
	}
}

// dashed rewrites tar's old form, `tar xfC a.tar dir`, as -x -f a.tar -C dir.
func dashed(args []string) []string {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || len(args[0]) > 32 {
		return args
	}
	var options []string
	rest := args[1:]
	for _, letter := range args[0] {
		options = append(options, "-"+string(letter))
		if strings.ContainsRune("fCTXIbg", letter) && len(rest) > 0 {
			options, rest = append(options, rest[0]), rest[1:]
		}
	}
	return slices.Concat(options, rest)
}

// compress is gzip and its kin, which replace each file with another.
func (c *call) compress() {
	a := grammar("c|stdout|to-stdout|t|test|l|list|h|help|version k|keep rm d|decompress|uncompress o= " +
		"S|suffix|T|threads|p|processes|b|blocksize|F|format|C|check|M|memlimit|memory|D|patch-from=").parse(c.args)
	if a.has("c") {
		return
	}
	tool := strings.Replace(c.name, "un", "", 1)
	suffix := ".gz"
	switch tool {
	case "bzip2":
		suffix = ".bz2"
	case "xz":
		suffix = ".xz"
	case "zstd":
		suffix = ".zst"
	}
	expands, removes, output := tool != c.name || a.has("d"), !a.has("k") && tool != "zstd" || a.has("rm"), a.value("o")
	for _, name := range a.operands {
		if name == "-" {
			continue
		}
		result := name + suffix
		if expands {
			result = strings.TrimSuffix(name, path.Ext(name))
		}
		if c.write(Create, cmp.Or(output, result)); removes && !c.isDir(name) {
			c.write(Remove, name)
		}
	}
}

package shell

import (
	"cmp"
	"path"
	"strings"
)

func (c *call) curl() {
	a := grammar("o|output= O|remote-name|remote-name-all output-dir= url= " +
		"log:D|dump-header|c|cookie-jar|trace|trace-ascii|stderr|etag-save|libcurl= " +
		"H|header|X|request|d|data|data-raw|data-binary|data-urlencode|json|F|form|u|user|A|user-agent|e|referer|b|cookie|" +
		"T|upload-file|w|write-out|m|max-time|connect-timeout|retry|x|proxy|K|config|C|continue-at|r|range|E|cert|cacert|key|z|U|Y|y=").parse(c.args)
	dir := a.value("output-dir")
	for _, o := range a.options {
		switch {
		case o.value == "-":
		case o.name == "o":
			c.write(Create, c.under(dir, o.value))
		case o.name == "log":
			c.write(Create, o.value)
		}
	}
	if a.has("O") {
		for _, url := range append(a.values("url"), a.operands...) {
			c.write(Create, c.under(dir, remoteName(url)))
		}
	}
}

func (c *call) wget() {
	a := grammar("O|output-document= P|directory-prefix= log:o|output-file|a|append-output|save-cookies= spider|h|help|V|version " +
		"tree:r|recursive|m|mirror i|input-file= t|tries|T|timeout|U|user-agent|header|e|execute|post-data|user|password|w|wait|l|level|A|R=").parse(c.args)
	for _, name := range append(a.values("log"), a.values("O")...) {
		if name != "-" {
			c.write(Create, name)
		}
	}
	dir := cmp.Or(a.value("P"), ".")
	switch {
	case a.has("O", "spider"):
	case a.has("tree", "i"):
		c.writeInto(dir)
	default:
		for _, url := range a.operands {
			c.write(Create, c.under(dir, remoteName(url)))
		}
	}
}

// remoteName returns the name that a download gets from its address.
func remoteName(url string) string {
	url, _, _ = strings.Cut(url, "?")
	return "./" + path.Base(url)
}

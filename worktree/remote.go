package worktree

import (
	"path/filepath"
	"slices"
	"strings"
)

// RemotesAt returns the names of the remotes that lead to the same repository as
// remote, which is a name or an address.
func (r *Repo) RemotesAt(remote string) (names []string) {
	lines, _ := r.Git().Lines("remote", "--verbose")
	base := r.CommonDir
	if primary := r.Primary(); primary != nil {
		base = primary.Root
	}
	addresses := map[string][]string{}
	for _, line := range lines {
		name, rest, _ := strings.Cut(line, "\t")
		if end := strings.LastIndex(rest, " ("); end > 0 {
			addresses[name] = append(addresses[name], plainAddress(base, rest[:end]))
		}
	}
	wanted := addresses[remote]
	if wanted == nil {
		expanded, _ := r.Git().Line("ls-remote", "--get-url", "--", remote) // which only applies url.*.insteadOf
		wanted = []string{plainAddress(base, remote), plainAddress(base, expanded)}
	}
	for name, own := range addresses {
		if slices.ContainsFunc(own, func(address string) bool { return slices.Contains(wanted, address) }) {
			names = append(names, name)
		}
	}
	return names
}

// plainAddress leaves of a URL what tells one repository from another: not the
// protocol, the user or the port. A relative path starts at base.
func plainAddress(base, url string) string {
	trim := func(path string) string {
		return strings.TrimRight(strings.TrimSuffix(strings.TrimRight(path, "/"), ".git"), "/")
	}
	url = strings.TrimPrefix(url, "file://")
	host, path, isURL := strings.Cut(url, ":")
	if !isURL || strings.Contains(host, "/") || filepath.IsAbs(url) {
		return trim(resolveFrom(base, url))
	}
	if rest, hasScheme := strings.CutPrefix(path, "//"); hasScheme {
		host, path, _ = strings.Cut(rest, "/")
	}
	host, _, _ = strings.Cut(host[strings.LastIndex(host, "@")+1:], ":")
	return strings.ToLower(host + ":" + trim(strings.TrimLeft(path, "/")))
}

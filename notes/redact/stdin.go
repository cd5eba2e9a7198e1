package redact

import "strings"

// readers are the commands that read a secret from their standard input.
const readers = "--passphrase-fd|--with-token|pass:stdin|-passin stdin|" +
	"login|signin|chpasswd|passwd|smbpasswd|htpasswd|vncpasswd|kinit|cryptsetup|sshpass|su|secret-tool store|pass insert|" +
	"secret put|secret set|secret create|secrets create|secrets versions add|env add"

// piped takes a word that is printed into a pipeline that reads a secret.
func piped(text string, word span) span {
	rest := text[word.end:min(len(text), word.end+commandLimit)]
	// A subshell may print more before the pipe: (echo X; echo X) | passwd.
	if group, tail, closed := strings.Cut(rest, ")"); closed && strings.HasPrefix(group, ";") && !strings.ContainsAny(group, "(\n") {
		rest = tail
	}
	const stages = 3
	for range stages {
		rest = strings.TrimLeft(rest, " \t\\\r\n")
		if !strings.HasPrefix(rest, "|") || strings.HasPrefix(rest, "||") {
			return span{}
		}
		rest = strings.TrimLeft(rest[1:], " \r\n")
		_, end := words(rest, 0)
		switch command := rest[:end]; {
		case readsSecret(command):
			return attached(text[:word.end], word.start)
		case strings.Contains(command, "pass") || strings.Contains(command, "secret"):
			return likePassword(text[:word.end], word.start)
		case strings.TrimSpace(command) == "base64": // user:password, for basic authentication
			if s := afterColon(text[:word.end], word.start); s.end > s.start {
				return likePassword(text[:s.end], s.start)
			}
		}
		rest = rest[end:]
	}
	return span{}
}

// pipedString takes a string that PowerShell pipes as it stands. The position is
// after the pipe.
func pipedString(text string, at int) span {
	end, from := at-len(" |"), max(0, at-judged)
	start := from + strings.LastIndexByte(text[from:end-1], text[end-1])
	if start < from || start > 0 && text[start-1] > ' ' && text[start-1] != '`' || strings.Contains(text[start:end], " ") {
		return span{}
	}
	if s := piped(text, span{start, end}); s.end > s.start {
		return likePassword(text[:end], start)
	}
	return span{}
}

func readsSecret(command string) (reads bool) {
	lower := lowerCase(command)
	for _, name := range []string{"password", "pass", "passphrase", "token", "secret", "key"} {
		reads = reads || strings.Contains(lower, name+"-stdin") || strings.Contains(lower, name+"-from-stdin")
	}
	eachMention(lower, readers, func(int) int { reads = true; return len(command) })
	// Only the case tells sudo's -S, which reads the password, from -s.
	eachMention(command, "sudo", func(at int) int {
		args, end := words(command, at)
		for _, s := range args {
			if command[s.start] != '-' {
				break
			}
			reads = reads || strings.Contains(command[s.start:s.end], "S") || command[s.start:s.end] == "--stdin"
		}
		return end
	})
	return reads
}

// redirected takes the here-string, or the first line of the here-document, of a
// command that reads a secret.
func redirected(text string, at int) span {
	before := text[max(0, at-commandLimit):at]
	before = before[:max(0, strings.LastIndex(before, "<<"))]
	if !readsSecret(strings.TrimSuffix(before[strings.LastIndexAny(before, "\n|;&")+1:], "<")) {
		return span{}
	}
	return attached(text, at)
}

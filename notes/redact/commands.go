package redact

import (
	"slices"
	"strings"
)

// An option is where a program takes a secret that nothing else gives away.
type option struct {
	// programs are separated by "|". Each is one or more whole words, or with a
	// final "*" their start.
	programs string
	// flags are separated by spaces, and their case counts. The secret is the
	// next word, or follows the flag directly. With a final "+", only the latter.
	flags  string
	secret func(text string, at int) span
}

var options = []option{
	{"mysql*|mariadb*|7z|7za|7zz|rar|unrar", "-p+", attached},
	{"login|sshpass|mongo*|cqlsh|cypher-shell|twine upload|useradd|usermod|rabbitmqadmin|psexec|rdesktop|ncftp*", "-p", argument},
	{"unlock-keychain|create-keychain|jfrog|az sql|az postgres|az mysql", "-p", argument},
	{"sqlcmd|bcp|isql|osql|tsql|zip|unzip|ipmitool|mosquitto_*|ssh-keygen|security import", "-P", argument}, //nolint:misspell // the broker's name
	{"ssh-keygen", "-N", argument},
	{"ldap*|add-generic-password|add-internet-password", "-w", argument},
	{"slappasswd", "-s", argument},
	{"redis-cli|valkey-cli|keydb-cli", "-a", argument},
	{"snmp*", "-c -A -X", argument},
	{"openssl|nuget push|set-key-partition-list", "-k -K", argument},
	{"influx|login", "-t", issued},
	{"secret set|secrets set", "-b --body --value", argument},
	{"create secret", "--from-literal", afterEquals},
	{"secretsmanager", "--secret-string", argument},
	{"xfreerdp*|wfreerdp|cmdkey", "/p:+ /pass:+", attached},
	{"signtool|schtasks", "/p /P /rp /RP", issued},
	{"curl|etcdctl", "-u -U --user --proxy-user", afterColon},
	{"http|https|xh", "-a --auth", afterColon},
	{"ab", "-A -P", afterColon},
	{"skopeo|podman|buildah", "--creds --src-creds --dest-creds", afterColon},
	{"smbclient|rpcclient|smbget", "-U --user", afterPercent},
	{"lftp", "-u", afterComma},
	// Any program that is given a user.
	{"-u|--user|--username", "-p -P", likePassword},
}

// operands lists the commands whose last word is a secret, after so many others.
var operands = []struct {
	programs string
	before   int
}{
	{"vault login|cargo login|redis-cli auth|convertto-securestring|openssl passwd|bw unlock", 0},
	{"wpa_passphrase|rabbitmqctl add_user|rabbitmqctl change_password|htpasswd|net user|net use|cf auth|bw login|mc alias set|user-secrets set", 1},
}

// commandLimit is how far a command is followed.
const commandLimit = 512

// findInCommands finds the secrets that are given to programs.
func findInCommands(text, lower string) (found []span) {
	add := func(s span) {
		if s.end > s.start {
			found = append(found, s)
		}
	}
	for _, o := range options {
		eachMention(lower, o.programs, func(at int) int {
			args, end := words(text, at)
			for i := range args {
				if at := o.valueAt(text, args[i:]); at > 0 {
					add(o.secret(text, at))
				}
			}
			return end
		})
	}
	for _, o := range operands {
		eachMention(lower, o.programs, func(at int) int {
			args, end := words(text, at)
			if args = withoutFlags(text, args); len(args) > o.before {
				add(likePassword(text, args[len(args)-1].start))
			}
			return end
		})
	}
	eachMention(lower, "echo|printf|yes|write-output", func(at int) int {
		args, end := words(text, at)
		if args = withoutFlags(text, args); len(args) > 0 {
			add(piped(text, args[len(args)-1]))
		}
		return end
	})
	return found
}

// eachMention calls visit with the position after each mention of one of the
// programs. It goes on from the position that visit returns.
func eachMention(lower, programs string, visit func(at int) int) {
	isNameByte := func(c byte) bool { return isAlnum(c) || c == '-' || c == '_' }
	for program := range strings.SplitSeq(programs, "|") {
		name, isPrefix := strings.CutSuffix(program, "*")
		for at := 0; ; {
			n := strings.Index(lower[at:], name)
			if n < 0 {
				break
			}
			start := at + n
			if at = start + len(name); start > 0 && isNameByte(lower[start-1]) {
				continue
			}
			if isPrefix {
				at = skip(lower, at, isNameByte)
			}
			if strings.HasPrefix(lower[at:], ".exe") {
				at += len(".exe")
			}
			if at == len(lower) || lower[at] == ' ' || lower[at] == '\t' {
				at = visit(at)
			}
		}
	}
}

// words splits the rest of a command, and returns where that ends. It is no shell
// parser, since the command may be cut short or stand in a sentence.
func words(text string, at int) (args []span, end int) {
	text = text[:min(len(text), at+commandLimit)]
	for {
		at = skip(text, at, func(c byte) bool { return c == ' ' || c == '\t' })
		if rest := text[at:]; strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n") {
			at += strings.IndexByte(rest, '\n') + 1
			continue
		}
		start := at
		for at < len(text) && text[at] > ' ' && strings.IndexByte("|;`", text[at]) < 0 && !strings.HasPrefix(text[at:], "&&") {
			if closing := strings.IndexByte(text[at+1:], text[at]); closing >= 0 && (text[at] == '"' || text[at] == '\'') {
				at += closing + 1
			}
			at++
		}
		if at == start {
			return args, at
		}
		args = append(args, span{start, at})
	}
}

func withoutFlags(text string, args []span) []span {
	return slices.DeleteFunc(args, func(s span) bool { return text[s.start] == '-' })
}

// valueAt returns where the option's value starts if args begin with it, or 0.
func (o option) valueAt(text string, args []span) int {
	for flag := range strings.SplitSeq(o.flags, " ") {
		flag, onlyAttached := strings.CutSuffix(flag, "+")
		switch rest, found := strings.CutPrefix(text[args[0].start:args[0].end], flag); {
		case !found:
		case rest == "":
			if !onlyAttached && len(args) > 1 && text[args[1].start] != '-' {
				return args[1].start
			}
		case rest[0] == '=':
			return args[0].start + len(flag) + 1
		// A word in lower case is the rest of a longer flag, as in -pass.
		case onlyAttached || len(flag) == 2 && flag[0] == '-' && strings.ContainsFunc(rest, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') }):
			return args[0].start + len(flag)
		}
	}
	return 0
}

// argument takes any value but a word of a sentence about the option.
func argument(text string, at int) span {
	return value(text, at, func(v string, quoted bool) bool { return quoted || !inList(proseWords, v) })
}

// keyArgument takes a key, and not the name of its file.
func keyArgument(text string, at int) span {
	if s := named(text, at); !isName(text[s.start:s.end]) {
		return s
	}
	return span{}
}

// These take the second part of a value, as in user:password.
func afterColon(text string, at int) span   { return after(text, at, ':') }
func afterComma(text string, at int) span   { return after(text, at, ',') }
func afterEquals(text string, at int) span  { return after(text, at, '=') }
func afterPercent(text string, at int) span { return after(text, at, '%') }

func after(text string, at int, separator byte) span {
	s, quoted := quotedValue(text, at)
	if !quoted {
		s.end = wordEnd(text, s.start)
	}
	n := strings.IndexByte(text[s.start:s.end], separator)
	switch {
	case n < 0:
		return span{}
	case !quoted:
		return attached(text, s.start+n+1)
	case isReference(text[s.start+n+1:s.end], true):
		return span{}
	}
	return span{s.start + n + 1, s.end}
}

package redact

import (
	"slices"
	"strings"
)

// hookNames are the parts of a host or a path that say that the rest of the
// address is all it takes to post to it.
const hookNames = " hook hooks webhook webhooks webhookb2 incomingwebhook incoming-webhook incoming_webhooks build_hooks deploy-hooks" +
	" hc-ping ifttt integration integrations "

// webhookPath takes the rest of such an address. The position is after "://".
func webhookPath(text string, at int) span {
	address, _, _ := strings.Cut(text[at:min(len(text), at+4*judged)], "://")
	address = address[:skip(address, 0, func(c byte) bool { return isTokenByte(c) || strings.IndexByte("@:%~", c) >= 0 })]
	address = strings.TrimRight(address, ".:")
	parts := strings.Split(address, "/")
	isHook := func(name string) bool { return inList(hookNames, name) }
	named := slices.IndexFunc(parts, isHook)
	if named < 0 && slices.ContainsFunc(strings.Split(parts[0], "."), isHook) {
		named = 0
	}
	isSource := func(name string) bool { return inList(" blob tree commit commits compare raw src pull runs ", name) }
	if named < 0 || !slices.ContainsFunc(parts[named+1:], isOpaque) || slices.ContainsFunc(parts, isSource) {
		return span{}
	}
	return span{at + len(strings.Join(parts[:named+1], "/")) + 1, at + len(address)}
}

// path takes the rest of an address, unless it is a placeholder.
func path(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool { return looksIssued(v) || len(v) >= 24 && !strings.ContainsAny(v, "<{$") })
}

// isOpaque reports whether a part of an address is an id that nobody could guess.
func isOpaque(part string) bool {
	if len(part) >= 16 && isHexadecimal(part) {
		return true
	}
	return slices.ContainsFunc(strings.FieldsFunc(part, func(r rune) bool { return r > 0x7f || !isAlnum(byte(r)) }), func(piece string) bool {
		return len(piece) >= 12 && count(piece, isDigit) < len(piece) && (!isWordy(piece) || count(piece, isDigit) >= 3) ||
			len(piece) >= 20 && (isMixed(piece) || count(piece, isUpper) == 0)
	})
}

// isHexadecimal allows the dashes of a UUID.
func isHexadecimal(v string) bool {
	return count(v, isHex)+strings.Count(v, "-") == len(v) && isMixed(v)
}

// Names of query parameters, without dashes and underscores, that hold a credential
// and that hold a checksum or a public id.
const (
	secretParameters = " appid applicationid apiid ak sk k api app code sid session ticket jwt otp p pw pat license licence access hmac sign "
	publicParameters = " sha sha1 sha256 md5 hash checksum digest etag commit ref rev revision version v h r from to before after base head" +
		" since until at q query search page cursor trace "
)

// parameter takes the value of a query parameter whose name says little: any that
// is issued if the name is one of the usual, and otherwise the 32 digits that many
// services use for a key. The position is after "=".
func parameter(text string, at int) span {
	from := max(0, at-leadLimit)
	name := text[from+strings.LastIndexAny(text[from:at], "?&")+1 : at-1]
	name = strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
	s := span{at, skip(text, at, func(c byte) bool { return isTokenByte(c) || c == '%' })}
	s.end = at + len(strings.TrimRight(text[at:s.end], "."))
	switch v := text[s.start:s.end]; {
	case inList(secretParameters, name) && (isOpaque(v) || len(v) >= 8 && count(v, isAlnum) == len(v) && isMixed(v)),
		len(v) == 32 && isHexadecimal(v) && !inList(publicParameters, name) && !strings.HasSuffix(name, "id"):
		return s
	}
	return span{}
}

// urlPassword takes what stands between "user:" and the "@" before the host.
// People do not escape their passwords, so it may hold "@" and "/".
func urlPassword(text string, at int) span {
	rest := text[at:skip(text[:min(len(text), at+4*judged)], at, isValueByte)]
	end := strings.IndexByte(rest, '@')
	if port := skip(rest, 0, isDigit); end < 0 || rest[port] == '/' && port > 0 || isReference(rest[:end], true) {
		return span{}
	}
	host, after, _ := strings.Cut(rest[end:], "/")
	if next := strings.IndexByte(after, '@'); next > 0 && !strings.ContainsAny(host, ".:") && !strings.Contains(after[:next], "/") {
		return span{at, at + end + len(host) + 1 + next}
	}
	return span{at, at + end + strings.LastIndexByte(host, '@')}
}

// urlToken takes a token that stands in a URL in place of the user's name.
func urlToken(text string, at int) span {
	end := skip(text, at, func(c byte) bool { return isTokenByte(c) && c != '/' })
	if user := text[at:end]; len(user) >= 16 && looksIssued(user) && (strings.HasPrefix(text[end:], "@") || strings.HasPrefix(text[end:], ":x-oauth")) {
		return span{at, end}
	}
	return span{}
}

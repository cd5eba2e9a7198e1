package redact

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A shape is a secret that is known by what stands before it, or rarely after.
type shape struct {
	// hints are the lower-case words, separated by "|", that the lead-in starts
	// with. Nothing is compiled for a text that has none of them.
	hints string
	// lead is a regular expression for the lower-cased text between the hint
	// and the secret, at most leadLimit bytes.
	lead string
	// secret is given the position after the lead-in.
	secret func(text string, at int) span
}

const leadLimit = 200

// Names of secrets. People choose passwords, which can be any word; programs
// issue tokens, which are never one.
const (
	passwordNames = "password|passwd|passphrase|passcode|passwort|kennwort|_pass|_pwd|_pw|contraseña|mot de passe|密码|パスワード"
	tokenNames    = "secret|token|credential|key|auth|schlüssel|schluessel|pwd|pass|密钥"

	// Words of other languages, which count only before a value that is no word.
	foreignPasswordNames = "пароль|парола|лозинка|lozinka|hasło|haslo|heslo|geslo|jelszó|jelszo|senha|palavra-passe|contrasena|contrasenya|" +
		"wachtwoord|lösenord|losenord|passord|adgangskode|kodeord|salasana|parool|slaptažodis|şifre|sifre|κωδικός|kata sandi|mật khẩu|mat khau|" +
		"密碼|口令|暗証番号|비밀번호|패스워드|비번|암호|รหัสผ่าน|पासवर्ड|סיסמה|סיסמא|كلمة المرور|كلمة السر|رمز عبور|گذرواژه"
	foreignTokenNames = "парол|токен|ключ|секрет|parola|parolă|clave|chave|chiave|clé|jeton|mdp|klucz|sleutel|令牌|秘钥|金鑰|トークン|토큰"

	nameEnd = `s?(?:[_-]?(?:key|base|value|hash|prod|dev|test|old|new|\d+))*`
	assign  = nameEnd + `(?:\\?["'\x60]\]?|\*\*)?[ \t]*(?::=|=>|=|:|：)(?:\*\*)?[ \t]*`
	isProse = `(?: (?:for|of|to|on|für|fuer|von|vom|zum|zur|de|pour|para)(?: \S+){1,4}?)?` +
		`(?:(?: (?:is|was|ist|war|lautet|heißt|heisst|es|est|should be|to|auf))(?: (?:now|still|just|actually|jetzt|nun))?:?\s+|'s | ?[是为は] ?)`
)

var shapes = []shape{
	{"-----begin ", `[a-z0-9 ]*private key(?: block)?-----`, pemBody},
	{"://", `[^\s/:@]*:`, urlPassword},
	{"://", ``, urlToken},
	{"://", ``, webhookPath},
	{"hooks.slack.com/|discord.com/api/webhooks/|discordapp.com/api/webhooks/|hooks.zapier.com/hooks/", ``, path},
	{"api.telegram.org/bot|api.telegram.org/file/bot", ``, issued},
	{"://", `[\w.:-]+(?:/[a-z]+)?/v\d/`, hexadecimal},
	{"?|&", `[\w-]+=`, parameter},
	{"authorization", `\\?["']?[ \t]*[:=][ \t]*\\?["']?(?:bearer|basic|token|digest|apikey|bot)[ \t]+`, chosen},
	{"authorization", assign, unspoken},
	{"bearer", `[ \t]+`, issued},
	{"basic", ` +`, basicCredentials},
	{"cookie", `["']?:[ \t]*["']?[\w.-]+=`, restOfHeader},
	{"?sig|&sig|signature|sessionid|session_id", `=`, signature},
	{passwordNames, assign + `(?:[|>]-?\n[ \t]+)?`, chosen},
	{tokenNames, assign + `(?:[|>]-?\n[ \t]+)?`, named},
	{"secret|token|api_key|api-key|apikey|access_key|private_key", `(?:[_-]?key)?(?:=|\\?["']: ?)`, chosen},
	{"secret|token|api_key|apikey", `(?:[_-]?key)? ?:?= ?`, literal},
	{"secret|api_key|api-key|apikey|api key", `(?:[_ -]?key)?(?::| is| ist) `, unspoken},
	{"token", `: `, unspoken},
	{"_key", `=`, unspoken},
	{"pwd", `=`, chosen},
	{"pass|pw", `: `, issued},
	{"key|schlüssel|schluessel|salt|hmac|seed|credential", nameEnd + `[ :=]+`, hexadecimal},
	{"credentials|creds|login|log in|sign in", `(?::| are| is| with| as)? [\w.@-]+ ?[/:] ?`, issued},
	{"@tcp(|@unix(", ``, dsnPassword},
	{" as ", `(?:the|my|our|your|an?) (?:\w+ ){0,2}(?:key|token|secret|password)\b`, announced},
	{passwordNames, isProse + `\S+ (?:not|nicht|instead of|statt) `, issued}, // "the password is X, not Y"
	{"passphrase", ` (?:is|ist):? `, phrase},
	{"_secret|_token|api_key|api-key|apikey|secret_key", `: `, spoken},
	{passwordNames + "|secret|token|apikey", `>`, element},
	{passwordNames, isProse, spoken},
	{"my password|mein passwort", ` (?:is|ist|lautet):? `, owned},
	{"secret|token|key|schlüssel|schluessel|密钥", isProse, named},
	{passwordNames + "|secret|token|api key|api-key|api_key|apikey|access_key", ` +`, mentioned},
	{"-password|-passwd|-passphrase|--pass|identified by|with password", ` +`, spoken},
	{"wrong |incorrect |old |falsche|not the |not that |not my ", `[sr]? ?(?:[\w-]+ ){0,2}(?:` + passwordNames + `|secret|token|key|schlüssel)\b`, corrected},
	{passwordNames + "|secret|token|api_key|apikey", nameEnd + `(?: ?(?:->|→|\|) ?|\( ?|["']?\n[ \t]*value: )`, mentioned},
	{"auth", ` ?[=(] ?\(?["'][^"'\n]*["'], ?`, chosen},
	{"jdbc:oracle:", `\w+:\w+/`, beforeHost},
	{"sqlplus|expdp|impdp|rman", ` (?:\S+ )*?\w+/`, beforeHost},
	{`" |' `, `\|`, pipedString},
	{"<<", `(?:< ?|-? ?["']?\w+["']?\n\s*)`, redirected},
	{"storepass|-keypass|requirepass|masterauth|-pw|-pwd|-psk|.psk", `["']? +`, spoken},
	{"-pass|-passin|-passout|-password", ` pass:`, attached},
	{"--", `(?:[a-z]+-)*(?:key|auth|pat|pw|pwd|license|credential)s? +`, keyArgument},
	{"psk|_pat|appid|app_id", assign, named},
	{foreignPasswordNames, assign, foreign},
	{foreignPasswordNames + "|" + foreignTokenNames + "|passwort|kennwort|contraseña|mot de passe|密码|パスワード", ``, nearby},
	{"password", ` (?:for|of|to|on)(?: \S+){1,4}? ?[:=] ?`, likePassword},
	{"password|passwort", ` (?:[-–—]|è|é|jest|är|er|adalah|là|это) `, likePassword},
}

// leads compiles each shape's lead-in at its first use.
var leads = sync.OnceValue(func() []func() *regexp.Regexp {
	compiled := make([]func() *regexp.Regexp, len(shapes))
	for i, s := range shapes {
		compiled[i] = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + s.lead + `)`) })
	}
	return compiled
})

func findShapes(text, lower string) []span {
	var found []span
	for i, s := range shapes {
		for hint := range strings.SplitSeq(s.hints, "|") {
			for at := 0; ; {
				n := strings.Index(lower[at:], hint)
				if n < 0 {
					break
				}
				at += n + len(hint)
				lead := leads()[i]().FindStringIndex(lower[at:min(at+leadLimit, len(lower))])
				if lead == nil {
					continue
				}
				if secret := s.secret(text, at+lead[1]); secret.end > secret.start {
					found = append(found, secret)
					at = max(at, secret.end)
				}
			}
		}
	}
	return found
}

// lowerCase keeps every byte in its place, which strings.ToLower does not.
func lowerCase(text string) string {
	b := []byte(text)
	for i, r := range text {
		if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
			utf8.EncodeRune(b[i:], lower)
		}
	}
	return string(b)
}

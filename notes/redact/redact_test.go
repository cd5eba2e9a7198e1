package redact

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// body is joined to prefixes at run time, so that no scanner takes this file
// for a leak.
const body = "q7Zr2LmX9vKd4TbW8nYc3HsJ6pGf1AeU5xQz"

const (
	hex32 = "0123456789abcdef" + "fedcba9876543210"
	uuid  = "6a4e6a4f-c2e4-4252-9e59-4886764d1354"
)

// In each case the secret stands between ‹ and ›.
var secrets = []string{
	"use ‹sk-ant-" + "api03-" + body + "›, not the old one",
	"‹ghp_" + body + "›.",
	"‹ghp_" + strings.Repeat("a", 36) + "›",
	"(‹AKIA" + "IOSFODNN7EXAMPLE›)",
	"‹xoxb-" + "1234567890-1234567890-abcdefghij›",
	"‹sk_live_" + "abcdef1234567890›",
	"‹eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + body + "›",
	"密钥是‹sk-" + body + "›不要用",
	"-----BEGIN RSA PRIVATE" + " KEY-----‹\nMIIE\nabc\n›-----END RSA PRIVATE KEY----- is old",
	"-----BEGIN OPENSSH PRIVATE" + " KEY-----‹\nb3Bl\ncut off›",
	"Authorization: Bearer ‹abcdef›",
	"curl -H 'Authorization: Basic ‹dXNlcjpwYXNz›' x",
	"send bearer ‹a1b2c3d4e5› along",
	"Cookie: sid=‹abc; theme=dark›\nnext",
	"postgres://app:‹hunter›@db:5432/shop",
	"redis://:‹p@ss/w0rd›@cache/0",
	"https://‹0123456789abcdef0123›@example.com/a.git",
	"https://example.com/?access_token=‹abcdef›&page=2",
	"https://hooks.slack.com/‹services/T000/B000/XXXX1›",
	"https://rpc.example.com/v3/‹" + hex32 + "›", "wss://rpc.example.com/ws/v3/‹" + hex32 + "›",
	"DB_PASSWORD=‹swordfish› make",
	"PGPASSWORD=‹pa$$w(rd!› psql",
	"export API_KEY=\"‹abcdef›\"",
	"AWS_SECRET_ACCESS_KEY=‹wJalrXUtnFEMI/K7MDENG/bPxRfiCY" + "EXAMPLEKEY›",
	"SECRET_KEY_BASE = ‹0123456789abcdef0123456789abcdef›",
	`{"password": "‹correct horse \" battery›", "user": "ann"}`,
	`{\"client_secret\":\"‹opensesame›\"}`,
	"db:\n  password: ‹swordfish›\n  host: db",
	"token: |\n  ‹a1b2c3d4›",
	"client_secret: ‹opensesame›",
	"Server=db;Pwd=‹s3cret›;Database=shop",
	"<password>‹swordfish›</password>",
	"login --password ‹swordfish› --user ann",
	"deploy --token ‹a1b2c3d4›",
	"deploy --api-key=‹abcdef›",
	"mysql -u root -p‹swordfish› shop",
	"curl -u ann:‹swordfish› https://example.com",
	"no, my password is ‹swordfish›, not that",
	"my password is ‹sunflowerseed›",
	"the password for the staging db is ‹hunter2›.",
	"the password is '‹open sesame›'",
	"use password ‹hunter2› instead",
	"the API key is ‹0123456789abcdef0123456789abcdef›",
	"nein, mein Passwort ist ‹Sommerregen›",
	"das Kennwort für die Datenbank lautet ‹geheim123›",
	"‹sk-ant-" + "api03-not-a-real-one›", "‹xoxb-" + "1234-5678-abcdefgh›", "‹sk_live_" + "opensesame›",
	"Uid=sa;Pwd=‹hunter›;", "app:‹hunter2›@tcp(localhost:3306)/shop", "Authorization: ‹opensesame›", "PRIVATE-TOKEN: ‹abcdefghij›",
	`TOKEN = "‹abcdefgh›"`, "STRIPE_KEY=‹abcdefghijk›", "PASSWORD=‹secret›", "user: ann pass: ‹hunter2›", "the secret is ‹swordfish›",
	"use key ‹0123456789abcdef0123456789abcdef› instead", "private key ‹0x0123456789abcdef0123456789abcdef›",
	"use ‹0123456789abcdef0123456789abcdef› as the API key", "the password is " + mark + ", not ‹hunter3›",
	"the passphrase is ‹correct horse battery staple›, sorry", "the credentials are admin/‹hunter2›",
	"wrong password, it's ‹hunter2›", "no, wrong API key. Use ‹a1b2c3d4e5› instead", "that's not the password, try '‹hunter2›'",
	"that is the old token, the new one is ‹a1b2c3d4e5›", "falsches Passwort, nimm ‹geheim123›", "use ‹hunter2› as the password",
	"log in with admin / ‹hunter2›", `setPassword("‹hunter2›")`, "auth=('ann', '‹swordfish›')", "password -> ‹hunter2›", "| password | ‹hunter2› |",
	"- name: DB_PASSWORD\n  value: ‹hunter2›", "jdbc:oracle:thin:scott/‹tiger›@db:1521", "gh secret set NAME --body ‹swordfish›",
	"echo '‹swordfish›' | sudo -S ls",
	// The options of programs.
	"az login -u ci -p ‹Fake0tter42x›", "podman login -u ci \\\n  -p ‹swordfish› quay.example", "helm registry login r.example -p=‹swordfish›",
	"mongosh -u app -p '‹open sesame›' shop", "sqlcmd.exe -S db -U sa -P ‹swordfish›", "mysqldump -P3306 -p‹swordfish› shop", "sshpass -p‹Fake0tter› ssh a",
	"ldapsearch -D cn=admin -w ‹swordfish›", "unzip -P ‹swordfish› a.zip", "7z x -p‹swordfish› a.7z", "ssh-keygen -t ed25519 -N ‹swordfish›",
	"keytool -list -storepass ‹changeit›", "openssl pkcs12 -passin pass:‹swordfish› -in a", "smbclient //h/s -U ann%‹swordfish›", "lftp -u ann,‹swordfish› h",
	"curl -u 'ann:‹open sesame›' h", "curl -uann:‹swordfish› h", "http -a ann:‹swordfish› h", "plink -pw ‹swordfish› h", "xfreerdp /u:ann /p:‹swordfish›", "redis-cli -a ‹swordfish› ping",
	"sometool -u ci -p ‹Fake0tter42x›", "htpasswd -bc .htpasswd ann ‹Fake0tter42x›", "sqlplus -s scott/‹tiger›@db", "az storage ls --account-key ‹a1b2c3d4e5›",
	"kubectl create secret generic db --from-literal=url=‹swordfish›", `ConvertTo-SecureString "‹Fake0tter42x›" -AsPlainText -Force`, "requirepass ‹swordfish›",
	// Standard input.
	"echo ‹Fake5toat19› | docker login --password-stdin", `printf '%s\n' "‹open sesame›"|gh auth login --with-token`, "echo -n ‹swordfish› | sudo -kS ls",
	"echo '‹ann:swordfish›' | sudo chpasswd", "echo ‹swordfish› | npx wrangler secret put DB", "docker login -u ci --password-stdin <<< '‹swordfish›'",
	"gpg --passphrase-fd 0 -d a <<EOF\n‹swordfish›\nEOF",
	"echo ‹swordfish› | tr -d x |\n  deploy --pass-stdin", "(echo ‹swordfish›; sleep 1) | passwd ann", `"‹Fake5toat19›" | docker login`, "echo -n 'ann:‹Fake5toat19›' | base64",
	// Other languages.
	"la password è ‹Fake3eron58›", "токен: ‹" + hex32 + "›", "пароль ‹12345678›",
	"пароль: ‹Fake3eron58›", "ПАРОЛЬ=‹swordfish›", "Пароль от тестовой базы — ‹Fake3eron58›, не тот", "войди с паролем ‹Fake3eron58›", "пароль: ‹секрет123›",
	"a senha do banco é ‹Fake3eron58›.", "Hasło: ‹swordfish›", "het wachtwoord is ‹Fake3eron58›", "şifre ‹Fake3eron58›", "비밀번호는 ‹Fake3eron58›입니다",
	"密碼是‹Fake3eron58›，不要改", `{"senha": "‹open sesame›"}`, "la clave es ‹Fake3eron58›", "password for the admin user: ‹Fake3eron58›",
	// Addresses.
	"https://acme.webhook.office.com/webhookb2/‹" + uuid + "@" + uuid + "/IncomingWebhook/" + hex32 + "/" + uuid + "›",
	"post to https://chat.example.com/hooks/‹xk3f9a7qjbn5mre8w1ztc6yh4o›.", "https://open.feishu.cn/open-apis/bot/v2/hook/‹" + uuid + "›",
	"https://discord.com/api/v10/webhooks/‹123456789012345678/Fake0tter42xFake5toat19›", "https://hc-ping.com/‹" + uuid + "›",
	"https://api.telegram.org/bot‹123456:AAFake0tter42x/getMe›", "https://hooks.zapier.com/hooks/‹catch/123456/ab1cd2e/›",
	"https://api.example.com/weather?q=Bonn&appid=‹" + hex32 + "›&units=metric", "/v1?client=‹" + hex32 + "›", "https://f.example/api/run?code=‹Fake0tter42x›",
	// Escapes.
	`{"out":"ok\n‹AKIA` + `IOSFODNN7EXAMPLE›\nnext"}`, `a\\t‹ghp_` + body + `›`, `\n‹` + body + `›`, "\x1b[1;32m‹sk_live_" + "opensesame›\x1b[0m",
	`\u001b[31m‹AKIA` + `IOSFODNN7EXAMPLE›\u001b[0m`, "\x1b[1mpassword\x1b[0m: \x1b[32m‹swordfish›\x1b[0m", "\x1b[31m‹AKIA\x1b[m" + "IOSFODNN7EXAMPLE›",
	"next=%2Fa%3Ftoken%3D‹swordfish›", "Bearer%20‹a1b2c3d4e5›", `\u043f\u0430\u0440\u043e\u043b\u044c: ‹Fake3eron58›`, `https:\/\/app:‹hunter›@db`, `password=‹ab\ncd%20e›`,
	"try ‹" + body + "› now",
	"https://example.com/reset/‹" + body + "›/confirm",
}

var harmless = []string{
	"no, use Sonnet for this, not Haiku.",
	"revert 97fb4b037d6025fd6d65612beb525dabd315c0d8 and 3fa9c1e",
	"sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
	"session 6a4e6a4f-c2e4-4252-9e59-4886764d1354",
	"/home/dev/.claude/projects/-home-dev-shop/6a4e6a4f-c2e4-4252-9e59-4886764d1354.jsonl",
	"src/components/UserProfileSettingsV2/useOAuth2CallbackHandler.test.tsx",
	"TestParseHTTP2HeadersWithSHA256Digest and AbstractSingletonProxyFactoryBean",
	"npm_config_registry_for_the_whole_workspace, task-management-dashboard-v2, sk-learn-pipeline-example",
	"the password is wrong, the password is hashed with bcrypt and the token is expired",
	"das Passwort ist falsch",
	"the password field, a bearer token, basic authentication, the primary key is user_id",
	"password: string", "token = os.Getenv(\"TOKEN\")", "API_KEY=$API_KEY", "password: ${{ secrets.DB }}", "TOKEN=<your token>",
	"the token is different", "the secret is somewhere else", "the token is unnecessary.", "use user_id as the primary key", "SORT_KEY=name",
	"the passphrase is kept in the vault", "tests pass: 12 of 12", `cache_key = "user"`, `sort_key = "created_at"`,
	"max_tokens=4096", "the key is sha256", "primary key: uuid4, the hotkey: ctrl+f1",
	"http://localhost:3000/@ann/posts", "git@example.com:shop/api.git", "ssh://git@example.com:22/a",
	"wrong key, use sha256", "wrong primary key, use customer_id2", "wrong password, it is in .env.v2", "the old token is in 3fa9c1e",
	"wrong keyboard layout, use layout2024", "checkPassword(input)", "| token | string |", "echo hello | sudo -s", "echo $PW | sudo -S ls",
	"docker login && mkdir -p build", "docker run -u 1000 -p 8080:80 app", "mysql -h db -P 3306", "az login -p $PASSWORD", "journalctl -u app -p warning",
	"use login with the -p flag", "git add -u -p file2.go", "psql -U app -p 5432", "echo done | tee login.log", "echo hello | grep -S x", "cat token | docker login --password-stdin",
	"пароль хранится в sha256", "пароль: неверный", "senha: deve ter 8 caracteres", "ключ в коммите 3fa9c1e", "密码用 bcrypt 加密", "use --sort-key name", "ssh -i deploy-key root@192.0.2.1", "serve --key server2.pem",
	"https://github.com/a/b/blob/97fb4b037d6025fd6d65612beb525dabd315c0d8/src/hooks/useOAuth2Callback.ts", "https://example.com/docs/webhooks/getting-started-2024",
	"https://example.com/a?ref=97fb4b037d6025fd6d65612beb525dabd315c0d8&md5=" + hex32 + "&id=" + hex32, "https://example.com/?code=404&page=2",
	`fixed in\n97fb4b037d6025fd6d65612beb525dabd315c0d8`, "\x1b[33m97fb4b037d6025fd6d65612beb525dabd315c0d8\x1b[m", `C:\temp\new\report.txt is 100%done`,
	"mysql -u root -p shop", "bypass=true and compass: north", "password=" + mark,
}

func TestSecretsGo(t *testing.T) {
	for _, c := range secrets {
		before, rest, _ := strings.Cut(c, "‹")
		secret, after, _ := strings.Cut(rest, "›")
		if got := Text(before + secret + after); got != before+mark+after {
			t.Errorf("%q became %q", c, got)
		}
	}
}

func TestTheRestStays(t *testing.T) {
	for _, text := range harmless {
		if got := Text(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestRandomTokensGo(t *testing.T) {
	const alphanumerics = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{alphanumerics, alphanumerics + "+/", alphanumerics + "-_", alphanumerics[:36]} {
		kept := 0
		for range 1000 {
			token := make([]byte, 40)
			for i := range token {
				token[i] = alphabet[random.IntN(len(alphabet))]
			}
			if Text(string(token)) != mark {
				kept++
			}
		}
		if kept > 50 {
			t.Errorf("%d of 1000 tokens over %s stayed", kept, alphabet)
		}
	}
}

func TestASecretOfAnyLengthAtAnyPlaceGoes(t *testing.T) {
	prose, long := strings.Repeat("so and so ", 100_000), strings.Repeat("horse ", 500)
	if got := Text(prose + `password="` + long + `" ok`); got != prose+`password="`+mark+`" ok` {
		t.Errorf("kept %.60q", got[len(prose):])
	}
}

func FuzzText(f *testing.F) {
	for _, text := range append(harmless, secrets...) {
		f.Add(strings.NewReplacer("‹", "", "›", "").Replace(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if once := Text(text); Text(once) != once {
			t.Errorf("%q changes again", once)
		}
	})
}

// BenchmarkText repeats the inputs that could make a scan quadratic.
func BenchmarkText(b *testing.B) {
	for _, unit := range []string{"plain words ", "a", "a-", "token", "token=", "key=", "key=a&", "password: \"", "password=$a;b=", "://", "://a:", "sk-", "curl ", "password is ", "token=/", "token>", "key=“", " as the key", "a:@tcp(", "passphrase is ", "wrong key ", "echo |sudo -S", "login ", "-u ", "?a=", "<<< ", `\n`, "пароль ", "://hooks/", "curl -u ", "echo a|", `"a" |`} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Text(text)
			}
		})
	}
}

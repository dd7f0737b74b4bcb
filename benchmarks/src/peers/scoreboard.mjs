// Builds the peers, runs `conform` on each, and prints the scoreboard. It needs JDK 25 as JAVA_HOME, and npm.
// Each library's page and the files of its failures go to benchmarks/target/peers/scoreboard.
import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

process.chdir(fileURLToPath(new URL('../../..', import.meta.url)))
const built = 'benchmarks/target/peers'
const toStandardError = { stdio: ['ignore', 2, 2] }
execFileSync('./mvnw', ['-q', 'package', '-Dmaven.test.skip', '-Ppeers'], toStandardError)
cpSync('benchmarks/src/peers/js', `${built}/js`, { recursive: true })
execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { ...toStandardError, cwd: `${built}/js` })

const java = [join(process.env.JAVA_HOME ?? '', process.env.JAVA_HOME ? 'bin/java' : 'java'), '--enable-native-access=ALL-UNNAMED', '-cp', `${built}/benchmarks.jar`]
const drivers = {
  chunklab: [...java, 'chunklab.conform.StoreDriver', 'chunklab.conform.ChunklabStore'],
  Minestom: [...java, 'chunklab.conform.StoreDriver', 'chunklab.peers.MinestomStore'],
  Hephaistos: [...java, 'chunklab.conform.StoreDriver', 'chunklab.peers.HephaistosStore'],
  'prismarine-provider-anvil': ['node', `${built}/js/prismarine.mjs`],
  deepslate: ['node', `${built}/js/deepslate.mjs`]
}

console.log('| library | claims | pass | gap | fail | not run | failed checks |\n| --- | --- | ---: | ---: | ---: | ---: | --- |')
for (const [name, driver] of Object.entries(drivers)) {
  const out = `${built}/scoreboard/${name}`
  const run = spawnSync(java[0], [...java.slice(1), 'chunklab.cli.Main', 'conform', '--json', '--timeout', '120', '--out', out, '--', ...driver], { stdio: ['ignore', 'pipe', 2] })
  if (run.status !== 0 && run.status !== 1) throw new Error(`${name} could not be judged`)
  writeFileSync(`${out}/conform.json`, run.stdout)
  const { claims, checks } = JSON.parse(run.stdout)
  const ids = verdict => checks.filter(check => check.verdict === verdict).map(check => check.id)
  const counts = ['pass', 'gap', 'fail', 'not run'].map(verdict => ids(verdict).length)
  console.log(`| ${[name, claims.join(', '), ...counts, ids('fail').join(', ')].join(' | ')} |`)
}

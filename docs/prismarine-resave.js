// A program for `crash` to judge: prismarine-provider-anvil loads each chunk of one region file and saves it, three times.
const { randomBytes } = require('crypto')
const RegionFile = require('prismarine-provider-anvil/src/region')

async function resave (path) {
  const file = new RegionFile(path)
  await file.initialize()
  for (let turn = 0; turn < 3 * 1024; turn++) {
    const [x, z] = [turn & 31, turn >> 5 & 31]
    const chunk = await file.read(x, z)
    if (chunk) {
      // Chunks grow and shrink in play, and a record that changes size has to move.
      chunk.value.noise = { type: 'byteArray', value: [...new Int8Array(randomBytes(turn * 997 % 4096))] }
      await file.write(x, z, chunk)
    }
  }
  await file.close()
}

resave(process.argv[2])

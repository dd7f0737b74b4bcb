// The calls that pass NBT through as it is. The version matters only to those that build chunk objects.
import nbt from 'prismarine-nbt'
import provider from 'prismarine-provider-anvil/src/anvil.js'
import { serve } from './serve.mjs'

const Anvil = provider('1.18.2')
let anvil

await serve('write', {
  open (folder) { anvil = new Anvil(folder) },
  async read (x, z) {
    const chunk = await anvil.loadRaw(x, z)
    return chunk && nbt.writeUncompressed(chunk)
  },
  write: (x, z, bytes) => anvil.saveRaw(x, z, nbt.parseUncompressed(bytes)),
  flush () {},
  close: () => anvil.close()
})

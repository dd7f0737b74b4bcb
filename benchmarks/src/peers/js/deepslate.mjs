// deepslate turns a whole file's bytes into chunks and back. To read and write the files is this driver's part.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { NbtChunk, NbtFile, NbtRegion } from 'deepslate/nbt'
import { serve } from './serve.mjs'

let folder, regions, changed

const pathOf = (x, z) => `${folder}/r.${x >> 5}.${z >> 5}.mca`

function regionOf (x, z) {
  const path = pathOf(x, z)
  if (!regions.has(path)) regions.set(path, existsSync(path) ? NbtRegion.read(new Uint8Array(readFileSync(path))) : new NbtRegion([]))
  return regions.get(path)
}

function replace (x, z, chunks) {
  const old = regionOf(x, z).findChunk(x, z)
  regions.set(pathOf(x, z), new NbtRegion([...regionOf(x, z).filter(chunk => chunk !== old), ...chunks]))
  changed.add(pathOf(x, z))
}

function flush () {
  changed.forEach(path => writeFileSync(path, regions.get(path).write()))
  changed.clear()
}

await serve('write delete', {
  open (next) { [folder, regions, changed] = [next, new Map(), new Set()] },
  read (x, z) {
    const root = regionOf(x, z).findChunk(x, z)?.getRoot()
    return root && new NbtFile('', root, 'none', false).write()
  },
  write (x, z, bytes) {
    const file = NbtFile.read(new Uint8Array(bytes), { compression: 'none' })
    file.compression = 'zlib'
    replace(x, z, [NbtChunk.create(x & 31, z & 31, file, Math.floor(Date.now() / 1000))])
  },
  delete: (x, z) => replace(x, z, []),
  flush,
  close: flush
})

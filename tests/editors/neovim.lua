-- Run from the repository's root: nvim --clean --headless -l tests/editors/neovim.lua
-- Uses the set-up that docs/editors.md gives, gets a diagnostic and applies its fix.

local PATIENCE = 120000 -- only a failing test waits this long

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(assert(manual:match("```lua\n(.-)```"), "the manual has no Lua block")))()

local folder = vim.fn.tempname()
vim.fn.mkdir(folder, "p")
vim.env.PREFRAG_CACHE_DIR, vim.env.PREFRAG_DATA_DIR = folder .. "/cache", folder .. "/data"
vim.lsp.config("prefrag", { settings = { prefrag = { retrieval = false } } })
for _, name in ipairs({ "ferries.py", "ferries.problem.md" }) do
  vim.fn.writefile(vim.fn.readfile("examples/" .. name), folder .. "/" .. name)
end

local function await(what, condition)
  assert(vim.wait(PATIENCE, condition, 50), "gave up waiting for " .. what)
end

local function warnings()
  return vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } })
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number, number + 1, true)[1]
end

vim.cmd("filetype on")
vim.cmd.edit(folder .. "/ferries.py")
-- Neovim counts columns in bytes, so wide characters before the fault show a wrong conversion.
local faulty = vim.fn.search([[leaves\["Kestrel"\] <]]) - 1
vim.api.nvim_buf_set_text(0, faulty, 0, faulty, 0, { 'sign = "⛴️ é"; ' })

await("a warning", function() return #warnings() > 0 end)
local warning = warnings()[1]
assert(#warnings() == 1 and warning.code == "reversed-order", vim.inspect(warnings()))
assert(line(warning.lnum):sub(warning.col + 1, warning.end_col) == 'leaves["Kestrel"] < leaves["Osprey"]')

local before = line(faulty)
vim.api.nvim_win_set_cursor(0, { warning.lnum + 1, warning.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await("the fix", function() return line(faulty) ~= before end)

local client = vim.lsp.get_clients({ name = "prefrag" })[1]
await("the answer", function()
  local reply = client:request_sync("textDocument/codeLens", { textDocument = vim.lsp.util.make_text_document_params() })
  return reply and reply.result[1] and reply.result[1].command.title == "Answer: A"
end)
assert(#warnings() == 0, vim.inspect(warnings()))

client:stop()
await("the server to end", function() return #vim.lsp.get_clients() == 0 end)
print("Neovim: the warning appeared, and its fix removed it\n")

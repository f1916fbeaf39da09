-- Drives Neovim's own client, using only what it has had since 0.7. neovim.rs checks the files that this saves.
local function session()
  local buffer = vim.api.nvim_get_current_buf()
  local id = vim.lsp.start_client({ cmd = { vim.env.RHAID, "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(buffer, id)

  local function wait_for(what, test)
    assert(vim.wait(120000, test, 10), "gave up waiting for " .. what)
  end
  local function ask(feature, params)
    params.textDocument = { uri = vim.uri_from_bufnr(buffer) }
    local response = vim.lsp.buf_request_sync(buffer, "textDocument/" .. feature, params, 120000)[id]
    return assert(response.result, vim.inspect(response))
  end
  -- With the cursor at the start of this text, in Neovim's own count of UTF-16 units.
  local function at(text)
    assert(vim.fn.search(text, "cw") > 0, text)
    return vim.lsp.util.make_position_params(0, "utf-16")
  end

  wait_for("the misspelling", function() return #vim.diagnostic.get(buffer) == 1 end)
  local found = vim.diagnostic.get(buffer)[1]
  assert(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) == "mvoe", vim.inspect(found))

  local cursor = at("mvoe").position
  local fix = ask("codeAction", { range = { start = cursor, ["end"] = cursor }, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  wait_for("the fix", function() return #vim.diagnostic.get(buffer) == 0 end)

  assert(ask("completion", at("ahead"))[1].label == "ahead")
  assert(ask("hover", at("move")).contents.value:find("move(dir: direction) -> action", 1, true))
  local rename = vim.tbl_extend("force", at("ahead"), { newName = "onward" })
  vim.lsp.util.apply_workspace_edit(ask("rename", rename), "utf-16")
  vim.lsp.util.apply_text_edits(ask("formatting", { options = { tabSize = 4, insertSpaces = true } }), buffer, "utf-16")

  -- The import first, since this client was not attached to its buffer.
  vim.api.nvim_buf_call(vim.fn.bufnr("util.rhai"), function() vim.cmd("write") end)
  vim.cmd("write")
  wait_for("the verdict", function() return ask("codeLens", {})[1].command.title == "1 of 1 cleared" end)
end

local passed, problem = pcall(session)
if not passed then
  io.stderr:write(tostring(problem) .. "\n")
end
vim.cmd(passed and "qall!" or "cquit")
